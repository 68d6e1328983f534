"""Ratings, comments and corrections, for the terminologist's queue."""

from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import Field

from assistant.model.feedback import LONGEST_TEXT, RATINGS, Feedback
from assistant.server.access import Contributor
from assistant.server.shapes import InPair, Shape
from assistant.workflow.serving.feedback import take_in

router = APIRouter(tags=["feedback"])

Short = Annotated[str, Field(max_length=LONGEST_TEXT)]


class Remark(Shape):
    text: Short = Field(description="The source.")
    translation: Short = Field(description="The one that was shown.")
    rating: int | None = Field(None, ge=RATINGS[0], le=RATINGS[-1])
    comment: Short = ""
    correction: Short = ""


class FeedbackGiven(InPair):
    items: list[Remark] = Field(max_length=100)


class FeedbackTaken(Shape):
    added: int
    known: int = Field(description="This token had given them already.")


@router.post("/feedback")
def give_feedback(given: FeedbackGiven, request: Request, token: Contributor) -> FeedbackTaken:
    """It is stored under the token's name. Sending it again adds nothing."""
    items = [
        Feedback(
            given.languages, i.text, i.translation, i.rating, i.comment, i.correction, token.name
        )
        for i in given.items
    ]
    return FeedbackTaken.model_validate(request.app.state.helper.call(take_in, items))
