"""For a class: lessons, exercises, worksheets, links and the class's own throws."""
