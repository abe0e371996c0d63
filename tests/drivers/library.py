def write_skill(app, name, tier, stat, action, needs=None):
    """A skill with the default scale. `needs` maps a skill or a stat to its level or value."""
    app.go("Library")
    app.click("New skill")
    app.fill("Name", name)
    app.fill("Tier", tier)
    app.choose("Bonus stat", stat)
    app.choose("Applies to", action)
    for what, amount in (needs or {}).items():
        app.choose("Required skill or stat", what)
        app.fill("Required level or value", amount)
        app.click("Add prerequisite")
