def new_encounter(app, *names):
    app.go("Encounter")
    app.click("New encounter")
    for name in names:
        app.choose("Who to add", name)
        app.click("Add")


def type_all_dice(app):
    app.click("Type in real dice")


def combatant(app, name):
    return next(each for each in app.campaign.combatants.values() if each.entity_id == app.entity(name).id)


def log_text(app):
    return app.find("Log").toPlainText()
