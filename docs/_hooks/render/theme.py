"""Repairs the finished HTML where the theme or the browser would let a reader down."""

import re
from itertools import count

from . import search

SEARCH_DIALOG = 'data-md-component="search" role="dialog"'
NOTICE = 'data-md-component="dialog"'  # It says "Copied", which a screen reader should hear.
FORMULA = r'<span class="arithmatex">(?:(?!</span>).)*</span>'
# Where the browser blocks storage, these two throw, and would stop the theme's search and buttons.
GUARD_STORAGE = """<script>
for (const name of ["__md_get", "__md_set"]) {
  const original = window[name];
  window[name] = (...given) => { try { return original(...given) } catch { return null } };
}
</script>"""


def repair_page(output: str) -> str:
    return keep_punctuation(name_headers(name_blocks(repair_template(output))))


def repair_template(output: str) -> str:
    output = output.replace("</head>", f"{GUARD_STORAGE}</head>", 1)
    output = output.replace(NOTICE, f'{NOTICE} role="status"')
    return search.use_our_worker(name_search(output))


def name_search(html: str) -> str:
    return html.replace(SEARCH_DIALOG, f'{SEARCH_DIALOG} aria-label="Search"')


def name_blocks(html: str) -> str:
    """A copy button finds its block by the nearest id, which those of one exercise would share."""
    numbers = count(1)
    return re.sub("<pre>", lambda _: f'<pre id="block-{next(numbers)}">', html)


def name_headers(html: str) -> str:
    """Give a table's formula headers plain text to be announced by; a blank one is no header."""

    def spell(match: re.Match[str]) -> str:
        text = re.sub(r"<[^>]*>", "", match[2])
        return f'{match[1]}{match[2]}<span class="unseen">{text}</span></th>'

    html = re.sub(r"<th( [^>]*)?></th>", "<td></td>", html)
    return re.sub(rf"(<th(?: [^>]*)?>)({FORMULA})</th>", spell, html, flags=re.S)


def keep_punctuation(html: str) -> str:
    """Tie a formula to the punctuation around it, which browsers would wrap on to another line."""

    def tie(match: re.Match[str]) -> str:
        return f'<span class="unbroken">{match[0]}</span>' if match[1] or match[2] else match[0]

    return re.sub(rf"(\(?){FORMULA}([,.;:?!)-]*)", tie, html, flags=re.S)
