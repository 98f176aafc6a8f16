"""A price that was taught at full price is the one to pay, also when a sale strikes its element out."""

from dataclasses import replace

from selectolax.lexbor import LexborNode

from pagefacts.plans.accessors.price_marks import Mark, marks_of
from pagefacts.plans.accessors.prices import PriceBoxes
from pagefacts.records.job import Job
from pagefacts.records.lessons.guides import Guide, anchors, bears_out
from pagefacts.schema import Field, Kind
from pagefacts.values import read_value

_WRAPPERS = 3


def struck_out(guide: Guide, slot: Field) -> dict[int, LexborNode]:
    """For each record whose number is marked as a former one, the element that marks it."""
    struck = {}
    for record, node in guide.elements.items() if slot.kind is Kind.NUMBER else ():
        for _ in range(_WRAPPERS):
            if marks_of(node.tag, node.attributes) & (Mark.STRUCK | Mark.FORMER):
                struck[record] = node
            if (parent := node.parent) is None or parent.mem_id == record or not parent.is_element_node:
                break
            node = parent
    return struck


def at_sale_prices(job: Job, slot: Field, guide: Guide) -> Guide:
    boxes, prices = PriceBoxes(), {}
    for record, node in struck_out(guide, slot).items():
        raw = boxes.current(node.parent or node)
        if isinstance(raw, str) and (price := read_value(raw, slot, job.context)) not in (None, guide.values[record]):
            prices[record] = price
    if not prices:
        return guide
    wanted = replace(guide, values={**guide.values, **prices})
    learned = job.learn(anchors([replace(guide, values=prices)]) + anchors([wanted]))
    if slot.path not in learned.plan.fields or not bears_out(learned.rows, wanted):
        return guide
    return replace(wanted, field=learned.plan.fields[slot.path])
