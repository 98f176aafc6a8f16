"""Small pages on which a value is another's: a reviewer's, a section's, a comment's. They are made like `traps`."""

import json

from training.generated.traps import MONTHS, WORDS, classed, named, person, prose


def mentioned_amount(draw):
    """An amount in somebody's sentence is no price, and a score with its scale needs no label."""
    title, amount, top = named(draw), draw.randint(5, 90), draw.choice([5, 10, 10])
    said = draw.choice(["Got mine for ${} last spring.", "Worth the ${} ticket.", "Fine, but I gave £{} for it."])
    score, is_priced, is_scored = draw.randint(4 * top, 10 * top - 1) / 10, draw.random() < 0.3, draw.random() < 0.7
    body = f"<h1>{title}</h1><p>{draw.choice(WORDS).title()}</p>" + f"<p>{score}/{top}</p>" * is_scored
    body += f"<p>${amount + 7}.00</p>" * is_priced + prose(draw, draw.randint(0, 1))
    if draw.random() < 0.7:
        body += f"<h2>{draw.choice(['Reviews', 'Comments', 'What people say'])}</h2><p>{said.format(amount)}</p>"
    answers = {"name": ("string", [title]), "price": ("number?", [amount + 7] * is_priced)}
    answers["rating"] = (draw.choice(["number", "number?"]), [score] * is_scored)
    kept = draw.sample(sorted(answers), draw.randint(1, 3))
    return body, {name: answers[name][0] for name in kept}, [{name: answers[name][1] for name in kept}]


def scripted_code(draw):
    title, code = named(draw), f"{''.join(draw.sample('ABCDEKLMRTX', 2))}-{draw.randint(100, 9999)}"
    call = f"{draw.choice(['push', 'view', 'log'])}({json.dumps({draw.choice(['sku', 'productId']): code})})"
    is_set = draw.random() < 0.7
    body = f"<div{classed(draw, 'product')}><h1>{title}</h1>{f'<script>{call}</script>' * is_set}</div>"
    return (
        body + prose(draw, draw.randint(0, 2)),
        {"sku": draw.choice(["string", "string?"])},
        [{"sku": [code] * is_set}],
    )


def commented(draw):
    text = prose(draw, draw.randint(2, 6))
    said = draw.choice(["Nice.", "Thanks for this.", "So true!"])
    remark = f"<div class='comment'><b>{person(draw)}</b><p>{said}</p></div>"
    lead = f"<div class='byline'>By <a href='/a/1'>{person(draw)}</a></div><p class='tags'><a href='/t/1'>Sea</a></p>"
    body = (
        f"<h1>{named(draw)}</h1>{lead}<div{classed(draw, 'text', 'post')}>{text}</div><div id='comments'>{remark}</div>"
    )
    name = draw.choice(["body", "text", "content"])
    return body, {name: "string"}, [{name: [text.replace("</p><p>", " ")[3:-4]]}]


def short_sections(draw):
    """Sections of a few records each are not the records."""
    body, gold, size = "", [], draw.randint(2, 3)
    for _ in range(draw.choice([3, 6, 20, 50])):
        month, number, items = draw.randint(1, 12), draw.randint(1, 28), ""
        for _ in range(size):
            name, price, path = f"{named(draw)} {len(gold)}", draw.randint(2, 400) + 0.5, f"/p/{len(gold)}"
            items += f"<li class='entry'><a href='{path}'>{name}</a> <span class='price'>${price:.2f}</span></li>"
            gold.append({"name": [name], "price": [price], "url": [f"https://site.example{path}"]})
            gold[-1]["date"] = [f"2025-{month:02}-{number:02}"]
        body += f"<h2>{MONTHS[month - 1]} {number}, 2025</h2><ul>{items}</ul>"
    return body, [{"name": "string", "price": "number", "url": "uri", "date": "date"}], gold


def printed_state(draw):
    """A line that prints a name and its price together is not the name."""
    items = [{"name": named(draw), "price": draw.randint(300, 9900)} for _ in range(draw.randint(3, 6))]
    sign, state = draw.choice("¥₩"), json.dumps({"props": {"pageProps": {draw.choice(["items", "products"]): items}}})
    body = "".join(f"<p>{each['name']} {sign}{each['price']:,}</p>" for each in items)
    body += f"<script id='__NEXT_DATA__' type='application/json'>{state}</script>"
    return body, [{"name": "string", "price": "number"}], [{key: [each[key]] for key in each} for each in items]


KINDS = (mentioned_amount, mentioned_amount, scripted_code, commented, short_sections, printed_state)
