"""How exact results show themselves: as tables, figures and diagrams."""
