"""Small SRX files, with the first rule on line 3 and one rule a line."""


def rule(before, after, breaks="yes"):
    sides = f"<beforebreak>{before}</beforebreak><afterbreak>{after}</afterbreak>"
    return f'<rule break="{breaks}">{sides}</rule>\n'


def srx(rules, cascade="no"):
    rules = rules if isinstance(rules, dict) else {".*": rules}
    groups = (
        f'<languagerule languagerulename="{k}">\n{v}</languagerule>' for k, v in rules.items()
    )
    maps = (f'<languagemap languagepattern="{k}" languagerulename="{k}"/>' for k in rules)
    return (
        f'<srx xmlns="http://www.lisa.org/srx20" version="2.0"><header cascade="{cascade}"/>\n'
        f"<body><languagerules>{''.join(groups)}</languagerules>"
        f"<maprules>{''.join(maps)}</maprules></body></srx>"
    ).encode()
