import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPersistentModelIndex, Qt
from PySide6.QtTest import QAbstractItemModelTester
from PySide6.QtWidgets import QLineEdit, QWidget

from tdgs_desktop.ui.widgets.layouts import column
from tdgs_desktop.ui.widgets.rows import Row, RowModel, RowView
from tdgs_desktop.ui.widgets.ticks import TickList


@given(st.lists(st.lists(st.sampled_from("abcdefg"), unique=True), min_size=2, max_size=5))
def test_any_change_of_rows_keeps_the_model_sound_and_indexes_on_their_rows(qapp, states):
    model = RowModel(("Key", "Step"))
    QAbstractItemModelTester(model, QAbstractItemModelTester.FailureReportingMode.Warning, model)
    for step, keys in enumerate(states):
        held = {row.key: QPersistentModelIndex(model.index(n, 0)) for n, row in enumerate(model.rows)}
        model.set_rows(Row(key, (key, str(step))) for key in keys)
        assert [model.index(n, 0).data() for n in range(model.rowCount())] == keys
        assert all(index.data() == (key if key in keys else None) for key, index in held.items())


@pytest.mark.styled
def test_a_narrow_table_keeps_its_names_readable_and_a_wide_one_fills_its_width(qtbot):
    view = RowView("Things", ("Name", "One", "Two", "Three"))
    qtbot.addWidget(view)
    view.set_rows([Row("a", ("Quarterstaff", *["A long cell of text"] * 3))])
    view.show()
    view.resize(300, 200)
    qtbot.waitUntil(lambda: view.horizontalScrollBar().maximum() > 0)
    assert view.columnWidth(0) >= view.fontMetrics().horizontalAdvance("Quarterstaff")
    view.resize(780, 200)
    qtbot.waitUntil(lambda: view.header().length() == view.viewport().width())


@pytest.mark.parametrize(("after", "picked"), [("bca", "b"), ("ac", None), ("abd", "b")])
def test_a_press_that_moves_the_rows_of_a_list_goes_to_the_row_that_was_shown(qtbot, after, picked):
    field, ticks, window = QLineEdit(), TickList("Things"), QWidget()
    window.setLayout(column(field, ticks))
    qtbot.addWidget(window)
    ticks.table.set_rows(Row(key, (key,)) for key in "abc")
    field.editingFinished.connect(lambda: ticks.table.set_rows(Row(key, (key,)) for key in after))
    with qtbot.waitActive(window):
        window.show()
    qtbot.keyClicks(field, "typed")
    point = ticks.visualRect(ticks.table.index(1, 0)).center()
    qtbot.mouseClick(ticks.viewport(), Qt.MouseButton.LeftButton, pos=point)
    assert [row.key for row in ticks.table.rows] == list(after)
    assert ticks.table.ticked == {"b"} & {after[1]}  # Only a click on a row that has stayed put ticks it.
    assert [each.data() for each in ticks.selectedIndexes()] == [picked] * bool(picked)
