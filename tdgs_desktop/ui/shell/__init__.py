"""The main window: menus, the page bar, the welcome page and the dice strip."""
