"""The formatting that the labels of tags stand for."""

from PySide6.QtGui import QFont, QFontDatabase, QTextCharFormat

from assistant_ui.theme.colours import colour

_Raised = QTextCharFormat.VerticalAlignment


def run_format(base: QTextCharFormat, looks: frozenset[str], is_source: bool) -> QTextCharFormat:
    look = QTextCharFormat(base)
    if looks & {"bold", "not bold"}:
        look.setFontWeight(QFont.Weight.Bold if "bold" in looks else QFont.Weight.Normal)
    look.setFontItalic("italic" in looks)
    look.setFontUnderline(bool(looks & {"underline", "link"}))
    look.setFontStrikeOut("strikethrough" in looks)
    if looks & {"superscript", "subscript"}:
        is_raised = "superscript" in looks
        look.setVerticalAlignment(_Raised.AlignSuperScript if is_raised else _Raised.AlignSubScript)
    if looks & {"capitals", "small capitals"}:
        kinds = QFont.Capitalization
        look.setFontCapitalization(kinds.AllUppercase if "capitals" in looks else kinds.SmallCaps)
    if "code" in looks:
        look.setFontFamilies(
            QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).families()
        )
    if "highlight" in looks:
        look.setBackground(colour("caution_soft"))
    if is_source:
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
    tone = "muted" if is_source or "object" in looks else "accent" if "link" in looks else "text"
    look.setForeground(colour(tone))
    return look
