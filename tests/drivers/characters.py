from tdgs_desktop.rules.stats import Stat


def make_character(app, name, **stats):
    """With no race or class, and 10 in every stat that is not given."""
    app.go("Characters")
    app.click("New character")
    app.fill("Name", name)
    for stat, value in stats.items():
        set_stat(app, stat, value)


def set_stat(app, stat, value):
    app.fill(Stat(stat).full_name, value)


def learn(app, ability):
    """Try to; returns the reasons shown if it is refused."""
    app.choose("Ability to learn", ability)
    app.click("Learn")
    return app.refusal


def waive_and_learn(app, ability):
    learn(app, ability)
    app.click("Do it anyway")


def set_level(app, ability, level):
    app.pick("Abilities", ability)
    app.fill("Skill level", level)


def add_item(app, item):
    app.choose("Item to add", item)
    app.click("Add item")


def explain_action(app, action):
    """The row's text, and all the text in view once its sum is open."""
    app.pick("Actions", action)
    return " ".join(next(cells for cells in app.rows("Actions") if action in cells)), app.text()


def export_pdf(app, path):
    app.next_file(path)
    app.click("Export PDF")
