"""The layouts that say where everything is, so that nothing is guessed."""
