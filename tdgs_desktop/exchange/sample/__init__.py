"""The sample campaign, built from resources/sample/ through the same actions that a GM uses."""
