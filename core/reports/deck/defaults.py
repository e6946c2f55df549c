"""XlsxWriter leaves out what Office 2007 took to be off. On a slide, what is left out is on."""

from typing import Any

from pptx.oxml.ns import qn

SHOWN = "showLegendKey showVal showCatName showSerName showPercent showBubbleSize"
AXES = "c:catAx | .//c:valAx"
# Where, what to switch off there, and what must come after it. The order is the file format's.
OFF = (
    ("c:dLbls | .//c:dLbl[not(c:delete)]", SHOWN, "separator showLeaderLines"),
    ("c:barChart | .//c:lineChart | .//c:scatterChart", "varyColors", "ser"),
    ("c:barChart/c:ser", "invertIfNegative", "dPt dLbls cat val"),
    ("c:barChart//c:dPt", "invertIfNegative", "spPr"),
    ("c:lineChart/c:ser | .//c:scatterChart/c:ser", "smooth", ""),
    (AXES, "delete", "axPos"),
    (AXES, "majorTickMark minorTickMark", "tickLblPos spPr txPr crossAx"),
    ("c:title | .//c:legend", "overlay", "spPr txPr"),
    ("c:chart", "dispBlanksAs", ""),
)
VALUES = {"majorTickMark": "none", "minorTickMark": "none", "dispBlanksAs": "gap"}


def spell_out(space: Any) -> None:
    for where, names, later in OFF:
        for parent in space.xpath(f".//{where}"):
            following = [qn(f"c:{name}") for name in later.split()]
            for name in reversed(names.split()):
                tag = qn(f"c:{name}")
                if parent.find(tag) is None:
                    places = (n for n, child in enumerate(parent) if child.tag in following)
                    element = parent.makeelement(tag, val=VALUES.get(name, "0"))
                    parent.insert(next(places, len(parent)), element)
                following.append(tag)
