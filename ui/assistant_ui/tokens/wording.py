"""Roles and rights in words."""

from PySide6.QtCore import QCoreApplication

from assistant.model.access import ALL, Right, TokenRole


def tr(text: str) -> str:
    return QCoreApplication.translate("Tokens", text)


def role_name(role: TokenRole) -> str:
    return {
        TokenRole.READ: tr("Read"),
        TokenRole.CONTRIBUTE: tr("Contribute"),
        TokenRole.ADMINISTER: tr("Administer"),
    }[role]


def role_meaning(role: TokenRole) -> str:
    return {
        TokenRole.READ: tr("Gets drafts, matches, terms and references."),
        TokenRole.CONTRIBUTE: tr("Reads, and adds units, terms and feedback."),
        TokenRole.ADMINISTER: tr("Reads, contributes, and makes and revokes tokens."),
    }[role]


def listed(rights: tuple[Right, ...], all_: str) -> str:
    names = ((all_ if name == ALL else name, writes) for name, writes in rights)
    lines = (name if writes else tr("{} (read only)").format(name) for name, writes in names)
    return "\n".join(lines) or tr("None")
