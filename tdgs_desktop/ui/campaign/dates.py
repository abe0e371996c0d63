"""The dates of journal entries and of play."""

from PySide6.QtCore import QDate, QDateTime, QLocale, Qt
from PySide6.QtGui import QTextCharFormat
from PySide6.QtWidgets import QDateEdit, QToolButton

from tdgs_desktop.rules.model.campaign import Note
from tdgs_desktop.ui.theme.icons import set_icon

DATE_FORMAT = "d MMM yyyy"


def date_of(note: Note) -> QDate:
    return QDate.fromString(note.date or "", Qt.DateFormat.ISODate)


def date_text(note: Note) -> str:
    return QLocale.c().toString(date_of(note), DATE_FORMAT)


def day_of(seconds: int) -> QDate:
    """The local date of a time in the log."""
    return QDateTime.fromSecsSinceEpoch(seconds).date()


def day_text(seconds: int) -> str:
    day = day_of(seconds)
    recent = {0: "today", 1: "yesterday"}.get(day.daysTo(QDate.currentDate()))
    return recent or QLocale.c().toString(day, DATE_FORMAT)


def iso_date(date: QDate) -> str:
    return date.toString(Qt.DateFormat.ISODate)


def today() -> str:
    return iso_date(QDate.currentDate())


def date_box() -> QDateEdit:
    box = QDateEdit()
    box.setAccessibleName("Date")
    box.setLocale(QLocale.c())
    box.setDisplayFormat(DATE_FORMAT)
    box.setMinimumDate(QDate(100, 1, 1))  # For a journal kept by the world's own years.
    box.setCalendarPopup(True)
    calendar = box.calendarWidget()
    for day in (Qt.DayOfWeek.Saturday, Qt.DayOfWeek.Sunday):
        calendar.setWeekdayTextFormat(day, QTextCharFormat())
    for name, icon_name in (("qt_calendar_prevmonth", "back"), ("qt_calendar_nextmonth", "next")):
        if arrow := calendar.findChild(QToolButton, name):
            set_icon(arrow, icon_name)
    return box
