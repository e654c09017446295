"""A chart's SVG read back as a pupil would: by the numbers on its axes."""

import re
from xml.etree import ElementTree

import numpy as np


def charts_in(html):
    return [
        ElementTree.fromstring(svg) for svg in re.findall(r'<svg class="wp-drawing wp-plot".*?</svg>', html)
    ]


def _number(label):
    text = label.text.replace(",", "")
    return float(text[:-2]) / 100 if text.endswith("%") else float(text)


def _reader(places, values):
    return np.poly1d(np.polyfit(places, values, 1))


def upright_reader(chart):
    """From a height in the picture to the value on the upright axis."""
    labels = chart.findall(".//g[@text-anchor='end']/text")
    return _reader([float(label.get("y")) - 4 for label in labels], list(map(_number, labels)))


def level_reader(chart):
    labels = [label for label in chart.findall("text") if re.fullmatch(r"-?[\d,]+", label.text)]
    return _reader([float(label.get("x")) for label in labels], list(map(_number, labels)))


def boxes(path):
    """The left, right and top edge of each bar, or of each step of a staircase."""
    found = []
    for start, steps in re.findall(r"M([-\d.]+) [-\d.]+((?:V[-\d.]+H[-\d.]+)+)", path.get("d")):
        left = float(start)
        for top, right in re.findall(r"V([-\d.]+)H([-\d.]+)", steps):
            found.append((left, float(right), float(top)))
            left = float(right)
    return found


def bars_of(chart, fill):
    """The height of each bar of a colour, by its outcome."""
    up, across = upright_reader(chart), level_reader(chart)
    edges = [box for path in chart.findall(f"path[@fill='{fill}']") for box in boxes(path)]
    return {round(across((left + right) / 2)): up(top) for left, right, top in edges}
