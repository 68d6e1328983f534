"""Other tools' keys, where they differ from ours, by the name of the command.

Their Ctrl+Alt keys are left out: with AltGr, those type letters on many layouts.
"""

PRESETS: dict[str, dict[str, str]] = {
    "Foreword": {},
    "Trados": {
        "copy_source": "Ctrl+Ins; Alt+Ins",
        "next_tag": "Ctrl+,",
        "add_term": "Ctrl+F2",
        "concordance": "F3",
        "split": "Alt+Shift+T",
        "lock": "Ctrl+L",
        "export": "Shift+F12",
        "settings": "Ctrl+Shift+F12",
        "limit": "Ctrl+Shift+L",
    },
    "memoQ": {
        "concordance": "Ctrl+K",
        "add_term": "Ctrl+E",
        "next_tag": "F9",
        "split": "Ctrl+T",
        "merge": "Ctrl+J",
        "comment": "Ctrl+M",
        "filter": "Ctrl+Shift+F",
        "next_unconfirmed": "Ctrl+G",
        "go_to_segment": "Ctrl+Shift+G",
        "go_to_file": "Ctrl+Shift+J",
        "answer": "Ctrl+Shift+A",
        "keep_source": "Ctrl+Shift+K",
        "memories": "Ctrl+Shift+M",
    },
    "OmegaT": {
        "next_segment": "Ctrl+N; Ctrl+Down",
        "previous_segment": "Ctrl+P; Ctrl+Up",
        "go_to_segment": "Ctrl+J",
        "go_to_file": "Ctrl+L",
        "copy_source": "Ctrl+Shift+R",
        "insert_matches.1": "Ctrl+R; Ctrl+1",
        "take_draft": "Ctrl+M",
        "replace": "Ctrl+K",
        "export": "Ctrl+D",
        "settings": "Ctrl+E",
        "close": "Ctrl+Shift+W",
        "review": "Ctrl+Shift+V",
        "answer": "Ctrl+Shift+A",
        "keep_source": "Ctrl+Shift+K",
        "memories": "Ctrl+Shift+M",
        "limit": "Ctrl+Shift+Y",
        "take_back": "Ctrl+Shift+B",
    },
}
