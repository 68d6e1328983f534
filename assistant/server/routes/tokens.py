"""Tokens, for an administrator."""

from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Path
from pydantic import Field

from assistant.model.access import ALL, NotFound, Right, Token, TokenRole
from assistant.server.access import Administrator
from assistant.server.shapes import Name, Shape
from assistant.workflow.serving import tokens

router = APIRouter(prefix="/tokens", tags=["tokens"])

TokenId = Annotated[int, Path(ge=1, le=2**53)]


class RightShape(Shape):
    name: Name = Field(description=f"{ALL} is every one that is not confidential.")
    writes: bool = Field(True, description="As far as the role allows.")


class Grant(Shape):
    role: TokenRole
    memories: list[RightShape] = Field([RightShape(name=ALL, writes=True)], max_length=1000)
    termbases: list[RightShape] = Field([RightShape(name=ALL, writes=True)], max_length=1000)

    def given_to(self, token: Token) -> Token:
        memories, termbases = (
            tuple(Right(right.name, right.writes) for right in rights)
            for rights in (self.memories, self.termbases)
        )
        return replace(token, role=self.role, memories=memories, termbases=termbases)


class NewToken(Grant):
    name: str = Field(max_length=tokens.LONGEST_NAME)


class TokenShape(NewToken):
    id: int
    created: str
    revoked: str = Field(description="Its date, or empty.")


class MadeToken(TokenShape):
    token: str = Field(description="The secret. It is shown this once.")


@router.get("", response_model=list[TokenShape])
def list_tokens(token: Administrator) -> Any:
    """The revoked too."""
    return tokens.all_tokens()


@router.post("", status_code=201)
def add_token(wanted: NewToken, token: Administrator) -> MadeToken:
    made, secret = tokens.add_token(wanted.given_to(Token(wanted.name)))
    return MadeToken(**dict(TokenShape.model_validate(made)), token=secret)


@router.put("/{id}", response_model=TokenShape)
def change_token(id: TokenId, grant: Grant, token: Administrator) -> Any:
    """Its role and all its rights. The secret stays the same."""
    tokens.change_token(changed := grant.given_to(_valid(id)))
    return changed


@router.delete("/{id}", status_code=204)
def revoke_token(id: TokenId, token: Administrator) -> None:
    """Its next request is refused."""
    tokens.revoke_token(_valid(id).name)


def _valid(id: int) -> Token:
    for token in tokens.all_tokens():
        if token.id == id and not token.revoked:
            return token
    raise NotFound("There is no such token, or it is revoked already.")
