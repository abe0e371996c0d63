"""A result at a glance: its verdict, where that lies among the five, and the three figures behind it."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from tdgs_desktop.rules.core.resolution import percent
from tdgs_desktop.rules.forecast.totals import ForecastTotals
from tdgs_desktop.rules.forecast.verdict import Verdict, possible_verdicts, verdict_of
from tdgs_desktop.rules.forecast.wording import meaning_of, verdict_text
from tdgs_desktop.ui.theme.colours import colours
from tdgs_desktop.ui.widgets.controls import label, set_role, tip
from tdgs_desktop.ui.widgets.layouts import MARGIN, Part, column, row
from tdgs_desktop.ui.widgets.painting import CENTRE, SMOOTH, draw_text, faded, fill_rounded, scaled_font

_TONES = dict(zip(Verdict, ("good", "good", "warning", "bad", "bad"), strict=True))  # Fields of `Colours`.
_FIGURES = ("The party wins", "Someone goes down", "Someone dies")


class VerdictScale(QWidget):
    """The five verdicts in a row. The one found is filled, and any that are still possible are tinted."""

    def __init__(self) -> None:
        super().__init__()
        self.totals = ForecastTotals()
        self.setToolTip(tip(*(f"{each}: {meaning_of(each)}" for each in Verdict)))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, round(1.3 * self.fontMetrics().height()))

    def paintEvent(self, event: QPaintEvent) -> None:
        now, width = colours(), self.width() / len(Verdict)
        possible = possible_verdicts(self.totals) if self.totals.fights else []
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            for each in Verdict:
                box, tone = QRectF(each.rank * width, 0, width - 3, self.height()), getattr(now, _TONES[each])
                found = each in possible and each is verdict_of(self.totals)
                fill_rounded(
                    painter, box, tone if found else faded(tone, 60) if each in possible else now.hover, 5
                )
                ink = now.card if found else now.text if each in possible else now.muted
                draw_text(painter, box, each, ink, scaled_font(self, 0.85, bold=found), CENTRE)


class VerdictCard(QFrame):
    def __init__(self, name: str, *foot: Part, main: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        set_role(self, "card")
        self._word, self._scale = label("", "verdict" if main else "title"), VerdictScale()
        self._word.setAccessibleName("Verdict")
        self.note = label("", "muted", wrap=True)
        self._figures = [label("", "figure" if main else "strong") for _ in _FIGURES]
        captions = [label(each, "muted") for each in _FIGURES]
        for figure, caption in zip(self._figures, _FIGURES, strict=True):
            figure.setAccessibleName(caption)
        pairs = list(zip(self._figures, captions, strict=True))
        if main:
            figures = row(*((column(figure, caption, gap=0), 1) for figure, caption in pairs))
            body: list[Part] = [row(self._word, (self.note, 1), gap=16), self._scale, None, figures]
        else:
            head = row(label(name, "caption"), None, self._word)
            body = [head, self.note, None, *(row(caption, None, figure) for figure, caption in pairs)]
        self.setLayout(column(*body, *foot, gap=8 if main else 3, margin=MARGIN))

    def show_totals(self, totals: ForecastTotals, note: str) -> None:
        played = bool(totals.fights)
        self._word.setText(verdict_text(totals) if played else "…")
        set_role(self._word, _TONES[verdict_of(totals)] if played else "", "tone")
        self.note.setText(note)
        self._scale.totals = totals
        self._scale.update()
        for figure, count in zip(self._figures, totals.outcomes, strict=True):
            figure.setText(percent(totals.share(count)) if played else "–")
        self._figures[0].setToolTip(tip(f"Give or take {percent(totals.margin)}, 19 times in 20." * played))
