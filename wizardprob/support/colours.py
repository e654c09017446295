"""The colours of SVG pictures. On a screen, `web/drawings.css` replaces each by that of the theme."""

INK, SOFT_INK, PAPER, GRID = "currentColor", "#5a5565", "#fffdf9", "#ddd6c8"
ACCENT, TINT, SECOND, MUTED, GOOD, BAD = "#5236a3", "#ece6fa", "#c2610c", "#b3acc2", "#17693c", "#b02a2a"
