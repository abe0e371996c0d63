from hypothesis import given
from hypothesis import strategies as st

from tdgs_desktop.printing.fonts import load_fonts
from tdgs_desktop.printing.layout.flow import PageFlow
from tdgs_desktop.printing.layout.strips import Strip, kept_together
from tdgs_desktop.printing.layout.text import PLAIN, lines
from tdgs_desktop.printing.paper import Paper


def feet(strip, top=0.0):
    """Each numbered mark, with how far down the page it is."""
    for _, y, item in strip.items:
        if isinstance(item, Strip):
            yield from feet(item, top + y)
        elif isinstance(item, int):
            yield item, top + y


@given(
    st.lists(st.lists(st.integers(1, 130), min_size=1, max_size=14), min_size=1, max_size=25),
    st.integers(0, 680),
    st.integers(1, 2),
)
def test_every_strip_is_placed_once_in_order_and_on_the_page(qapp, groups, taken, columns):
    strips = []
    for heights in groups:
        strips += kept_together(
            [Strip(height, ((0, height, n),)) for n, height in enumerate(heights, len(strips))]
        )
    flow = PageFlow(Paper.LETTER, "Subject", "Imprint")
    flow.put(Strip(taken))
    flow.add_columns("Title", strips, columns, [Strip(9)])
    pages = [list(feet(page.content)) for page in flow.pages()]
    assert [number for page in pages for number, _ in page] == list(range(len(strips)))
    assert all(foot < Paper.LETTER.points[1] - Paper.LETTER.margin for page in pages for _, foot in page)
    assert all(pages[1:])


def test_a_minus_stays_on_the_line_of_its_number(qapp):
    load_fonts()
    for width in range(30, 70):
        rows = [item for strip in lines("Strike 14 −2 −4", PLAIN, width) for _, _, item in strip.items]
        starts = (row.layout.text()[row.layout.lineAt(row.number).textStart() :] for row in rows)
        assert not any(each.lstrip("\N{WORD JOINER}")[0] in "24" for each in starts), width
