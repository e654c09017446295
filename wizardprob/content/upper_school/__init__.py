"""The longer tasks for the upper school, which address pupils formally."""
