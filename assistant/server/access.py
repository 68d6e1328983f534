"""What a route asks for: the token, with a role that is enough, and what its rights reach."""

from typing import Annotated

from fastapi import Depends, Request

from assistant.model.access import NotAllowed, Token, TokenRole
from assistant.workflow.serving.lookups import Lookups
from assistant.workflow.serving.rights import Rights


class Needs:
    def __init__(self, role: TokenRole) -> None:
        self.role = role

    async def __call__(self, request: Request) -> Token:
        token: Token = request.state.token
        if not token.role.covers(self.role):
            raise NotAllowed(f"This needs the role “{self.role}”. The token has “{token.role}”.")
        return token


async def _rights(request: Request) -> Rights:
    rights: Rights = request.app.state.rights
    return rights


async def _lookups(request: Request) -> Lookups:
    lookups: Lookups = request.app.state.lookups
    return lookups


Reader = Annotated[Token, Depends(Needs(TokenRole.READ))]
Contributor = Annotated[Token, Depends(Needs(TokenRole.CONTRIBUTE))]
Administrator = Annotated[Token, Depends(Needs(TokenRole.ADMINISTER))]
TheRights = Annotated[Rights, Depends(_rights)]
TheLookups = Annotated[Lookups, Depends(_lookups)]
