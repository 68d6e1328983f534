"""What went wrong with a request, in the user's words.

The HTTP library's own messages are never shown: they can quote a proxy's password.
"""

import re
import socket
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

import requests
from urllib3.exceptions import ReadTimeoutError

from assistant.model.errors import EngineError
from assistant.model.remote import Away, Refused, RemoteEngine

# 529 is how DeepL and some chat servers say that they are overloaded.
PASSING = frozenset({408, 429, 500, 502, 503, 504, 529})

_OUT_OF_DATE, _OTHER_HOST = (9, 10), (62, 64)  # OpenSSL's X509_V_ERR codes
_LONGEST_QUOTE = 200
_ADVICE = {
    401: "Give it a valid key, in Library ▸ Engines or in the environment variable {variable}.",
    403: "Check its key and what the key allows, in Library ▸ Engines or in {variable}.",
    404: "Check its address and its kind.",
    405: "Check its address and its kind.",
    407: "The proxy wants a user name and a password. Give them in Library ▸ Engines, or in the "
    "variable FOREWORD_PROXY_LOGIN.",
    456: "Its quota is used up.",  # DeepL's
}


def named(engine: RemoteEngine) -> str:
    return f"{engine.name} ({engine.host})"


def is_silence(error: Exception) -> bool:
    """The request arrived, so it may be under way, and be charged for."""
    return any(isinstance(cause, ReadTimeoutError) for cause in _causes(error))


def unreached(engine: RemoteEngine, error: Exception) -> EngineError:
    causes, is_plain = list(_causes(error)), engine.url.startswith("http:")
    if distrust := next((c for c in causes if isinstance(c, ssl.SSLCertVerificationError)), None):
        return _distrusted(engine, distrust)
    if any(getattr(cause, "reason", None) == "WRONG_VERSION_NUMBER" for cause in causes):
        return Refused(f"{named(engine)} does not speak HTTPS. Check its address.")
    if isinstance(error, requests.exceptions.ProxyError):
        if any("Tunnel connection failed: 407" in str(cause) for cause in causes):
            return Refused(f"{named(engine)} cannot be reached. {_ADVICE[407]}", 407)
        reason = "the proxy does not answer, or does not let the request through"
    elif is_silence(error):
        reason = "it took too long to answer"
    elif any(isinstance(cause, socket.gaierror) for cause in causes):
        reason = "no machine of that name was found"
    elif any(isinstance(cause, ConnectionRefusedError) for cause in causes):
        reason = "nothing is listening there"
    elif isinstance(error, requests.Timeout):
        reason = "it does not answer"
    elif is_plain and any(isinstance(cause, ConnectionResetError) for cause in causes):
        return Away(f"{named(engine)} closed the connection. Check whether it needs https.")
    else:
        reason = "the connection broke"
    return Away(f"{named(engine)} cannot be reached: {reason}. Check its address and the network.")


def answered(
    engine: RemoteEngine, status: int, body: Any, key: str | None, seconds: float
) -> EngineError:
    """`body` is the answer's JSON, if it has any."""
    detail, code = _detail(body)
    said = f"{named(engine)} answered {status} {_phrase(status)}".rstrip()
    # Some services quote a part of the key that they refuse.
    if detail and status != HTTPStatus.UNAUTHORIZED:
        said += f": “{fit_to_show(detail, key)}”"
    if code == "insufficient_quota":  # OpenAI's, which comes as a 429
        return Refused(f"{said}. {_ADVICE[456]}", status, code)
    if status in PASSING:
        return Away(f"{said}. Try again {f'in {seconds:.0f} s' if seconds else 'later'}.", seconds)
    advice = _ADVICE.get(status, "").format(variable=engine.variable)
    return Refused(f"{said}. {advice}".rstrip(), status, code)


def garbled(engine: RemoteEngine) -> EngineError:
    return Refused(
        f"{named(engine)} did not answer as an engine of the kind {engine.kind} does. "
        "Check its address and its kind."
    )


@contextmanager
def expecting(engine: RemoteEngine) -> Iterator[None]:
    """For taking an answer apart."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError):
        raise garbled(engine) from None


def _distrusted(engine: RemoteEngine, error: ssl.SSLCertVerificationError) -> Refused:
    if error.verify_code in _OTHER_HOST:
        return Refused(
            f"The certificate of {named(engine)} is for another address. Use the one that it names."
        )
    if error.verify_code in _OUT_OF_DATE:
        return Refused(
            f"The certificate of {named(engine)} is out of date. Check this computer’s clock, "
            "or ask support to renew it."
        )
    return Refused(
        f"The certificate of {named(engine)} is not trusted: {error.verify_message}. "
        "If your organization has a certificate authority of its own, give the engine its file."
    )


def _detail(body: Any) -> tuple[str, str]:
    """Message and code, wherever the service puts them."""
    error = body.get("error", body) if isinstance(body, dict) else None
    if not isinstance(error, dict):
        return error if isinstance(error, str) else "", ""
    code = error["code"] if isinstance(error.get("code"), str) else error.get("type")
    return str(error.get("message") or error.get("detail") or ""), str(code or "")


def fit_to_show(detail: str, key: str | None) -> str:
    detail = detail.replace(key, "…") if key else detail
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", detail).strip()[:_LONGEST_QUOTE]


def _phrase(status: int) -> str:
    return next((known.phrase for known in HTTPStatus if known == status), "")


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__
