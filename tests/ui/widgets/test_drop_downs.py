import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QComboBox, QStyle, QStyleOptionComboBox

from tdgs_desktop.ui.widgets.controls import Choice, narrow_choice
from tdgs_desktop.ui.widgets.picker import Picker

pytestmark = pytest.mark.styled

LONG = "On a 1: on the thrower, and on whoever stands near"


class TimerWatch(QObject):
    def __init__(self):
        super().__init__()
        self.owners = []

    def eventFilter(self, watched, event):
        if event.type() is QEvent.Type.Timer:
            self.owners.append(watched.parent())
        return False


def test_a_drop_down_starts_no_timer_as_windows_has_few(qtbot, themed):
    watch, boxes = TimerWatch(), [Choice("A", [("a", 1)]), narrow_choice("B", [("b", 1)]), Picker("C", list)]
    boxes.append(usual := QComboBox())
    usual.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    for box in boxes:
        qtbot.addWidget(box)
    themed.installEventFilter(watch)
    try:
        qtbot.waitUntil(lambda: usual in watch.owners)
    finally:
        themed.removeEventFilter(watch)
    assert [box for box in boxes if box in watch.owners] == [usual]


def test_a_choice_widens_to_its_options_unless_it_is_narrow(qtbot, themed):
    wide, narrow = Choice("A", [("a", 1)]), narrow_choice("B", [("a", 1)])
    for box in (wide, narrow):
        qtbot.addWidget(box)
        box.show()
    before = narrow.sizeHint()
    for box in (wide, narrow):
        box.offer([(LONG, 1)])
        box.adjustSize()
    wide.initStyleOption(option := QStyleOptionComboBox())
    field = wide.style().subControlRect(
        QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField, wide
    )
    assert field.width() >= wide.fontMetrics().horizontalAdvance(LONG)
    assert narrow.sizeHint() == before
