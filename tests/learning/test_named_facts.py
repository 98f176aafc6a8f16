"""Facts that a page names, under field names that are the user's own."""

import pytest

from tests.support.detail import next_page, page, record


@pytest.mark.parametrize(
    "markup",
    [
        "<dl><dt>Colour</dt><dd>Red</dd><dt>Material</dt><dd>Oak</dd></dl>",
        "<table><tr><th>Colour</th><td>Red</td></tr><tr><th>Material</th><td>Oak</td></tr></table>",
        "<table><tr><td>Material</td><td>Oak</td></tr><tr><td>Colour</td><td>Red</td></tr></table>",
        "<p><b>Colour:</b> Red<br><b>Material:</b> Oak<br></p>",
        "<ul><li>Colour: Red</li><li>Material: Oak</li></ul>",
        "<p>Colour: Red | Material: Oak</p>",
        "<p>Material: Oak, Colour: Red</p>",
        "<div><span>Colour</span><span>Red</span></div><div><span>Material</span><span>Oak</span></div>",
        "<div><h4>Farbe</h4><p>Red</p></div><div><h4>Matière</h4><p>Oak</p></div>",
        '<p class="product-colour">Red</p><p data-testid="material">Oak</p>',
    ],
)
def test_every_way_of_naming_a_value(markup):
    found = record(page(f"<h1>Stool</h1>{markup}"), {"color": "string", "material": "string"})
    assert found == {"color": "Red", "material": "Oak"}


def test_a_job_posting():
    html = page("""<h1>Data Engineer</h1><a class="company-name" href="/c/tern">Tern Labs</a>
        <ul><li><b>Location:</b> Leeds, UK</li><li><b>Job type:</b> Full-time</li>
        <li><b>Salary:</b> £55,000 – £70,000 a year</li><li><b>Apply by:</b> 3 March 2027</li></ul>
        <p>Posted on 12 January 2027</p>
        <h2>Responsibilities</h2><ul><li>Build pipelines</li><li>Review designs</li></ul>
        <h2>Qualifications</h2><ul><li>Three years of SQL</li><li>Some Python</li></ul>""")
    expected = {
        "job_title": "Data Engineer",
        "employer": "Tern Labs",
        "location": "Leeds, UK",
        "employment_type": "Full-time",
        "salary_min": 55000,
        "salary_max": 70000,
        "deadline": "2027-03-03",
        "posted_at": "2027-01-12",
        "requirements": ["Three years of SQL", "Some Python"],
    }
    schema = dict.fromkeys(expected, "string") | {"salary_min": "number", "salary_max": "number"}
    assert record(html, schema | {"deadline": "date", "posted_at": "date", "requirements": ["string"]}) == expected


def test_a_french_film():
    html = page(
        """<h1>Le Phare</h1><div><span>Date de sortie</span> <span>4 juin 2025</span></div>
        <p>Réalisé par <a href="/p/1">Inès Morel</a></p>
        <p>Genre : <a href="/g/d">Drame</a>, <a href="/g/p">Policier</a></p>
        <p>Durée : 1h 52min</p><h2>Synopsis</h2>
        <p>Une gardienne de phare reçoit une lettre qui ne lui est pas destinée.</p>""",
        lang="fr",
    )
    schema = {
        "title": "string",
        "release_date": "date",
        "director": "string",
        "genres": ["string"],
        "runtime": "string",
    }
    assert record(html, schema | {"plot": "string"}) == {
        "title": "Le Phare",
        "release_date": "2025-06-04",
        "director": "Inès Morel",
        "genres": ["Drame", "Policier"],
        "runtime": "1h 52min",
        "plot": "Une gardienne de phare reçoit une lettre qui ne lui est pas destinée.",
    }


def test_a_german_flat():
    html = page(
        """<h1>Helle Wohnung am Park</h1><dl><dt>Kaufpreis</dt><dd>349.000 €</dd><dt>Hausgeld</dt><dd>240 €</dd>
        <dt>Wohnfläche</dt><dd>78,5 m²</dd><dt>Zimmer</dt><dd>3</dd><dt>Baujahr</dt><dd>1998</dd></dl>""",
        lang="de",
    )
    schema = {"price": "number", "living_area": "number", "rooms": "int", "year_built": "int", "bathrooms": "int?"}
    assert record(html, schema) == {
        "price": 349000,
        "living_area": 78.5,
        "rooms": 3,
        "year_built": 1998,
        "bathrooms": None,
    }


def test_a_spanish_event_asked_for_in_spanish_and_english():
    html = page(
        """<h1>Noche de cuerdas</h1><p><strong>Fecha:</strong> 14 de mayo de 2027</p>
        <p><strong>Lugar:</strong> Teatro del Río</p><p><strong>Precio:</strong> 18,50 €</p>
        <p><strong>Organizador:</strong> Coro Norte</p>""",
        lang="es",
    )
    assert record(
        html, {"titulo": "string", "start_date": "date", "venue": "string", "precio": "number", "organizer": "string"}
    ) == {
        "titulo": "Noche de cuerdas",
        "start_date": "2027-05-14",
        "venue": "Teatro del Río",
        "precio": 18.5,
        "organizer": "Coro Norte",
    }


@pytest.mark.parametrize(
    "markup",
    [
        "<p>3 beds · 2 baths · 1,450 sqft</p>",
        "<ul><li><b>3</b> Beds</li><li><b>2</b> Baths</li><li><b>1,450</b> Sq Ft</li></ul>",
        "<div><div><p>3</p><p>Bedrooms</p></div><div><p>2</p><p>Bathrooms</p></div><div><p>1,450</p><p>sqft</p></div></div>",
        "<div><div><p>Bedrooms</p><p>3</p></div><div><p>Bathrooms</p><p>2</p></div><div><p>Area</p><p>1,450</p></div></div>",
    ],
)
def test_figures_before_or_after_their_names(markup):
    found = record(page(f"<h1>12 Elm Row</h1>{markup}"), {"bedrooms": "int", "bathrooms": "int", "square_feet": "int"})
    assert found == {"bedrooms": 3, "bathrooms": 2, "square_feet": 1450}


def test_a_bare_date_is_a_start_only_on_the_page_of_an_event():
    body = "<h1>Strings at dusk</h1><p>14 May 2027</p><p>{}</p>"
    assert record(page(body.format("Tickets at the door")), {"start_date": "date?"}) == {"start_date": "2027-05-14"}
    assert record(page(body.format("An essay on practice")), {"start_date": "date?"}) == {"start_date": None}


def test_names_that_no_vocabulary_lists_and_nested_objects():
    html = page("""<h1>Trail 2</h1><table><tr><th>Battery life (hours)</th><td>14</td></tr>
        <tr><th>Water resistance</th><td>IP67</td></tr><tr><th>Bluetooth</th><td>Yes</td></tr>
        <tr><th>Width</th><td>42 mm</td></tr><tr><th>Item weight</th><td>500 g</td></tr></table>""")
    schema = {
        "batteryLife": "int",
        "specs": {"water_resistance": "string", "has_bluetooth": "bool", "width_mm": "number"},
    }
    assert record(html, schema | {"weight": "string", "weight_kg": "number?"}) == {
        "batteryLife": 14,
        "specs": {"water_resistance": "IP67", "has_bluetooth": True, "width_mm": 42},
        "weight": "500 g",
        "weight_kg": 0.5,
    }


def test_a_description_explains_a_name_that_says_nothing():
    properties = {"f1": {"type": "string", "description": "The brand that makes and sells this piece of furniture"}}
    html = page("<h1>Hiring a brand: ten tips</h1><p>Marque : Tern</p>")
    assert record(html, {"type": "object", "properties": properties}) == {"f1": "Tern"}


def test_near_synonyms_are_kept_apart():
    html = page("""<h1>Tides</h1><div class="book-publisher">Tern Press / 2008 / Paperback</div>
        <p><b>ISBN:</b> 1602600155<br><b>ISBN-13:</b> 9781602600157<br>
        <b>Imprint:</b> Tern Press<br><b>Country:</b> Peru</p>""")
    assert record(html, {"isbn_13": "string", "publisher": "string", "city": "string?", "sku": "string?"}) == {
        "isbn_13": "9781602600157",
        "publisher": "Tern Press",
        "city": None,
        "sku": None,
    }


def test_a_field_that_the_page_lacks_takes_no_other_value():
    html = page("""<h1>Stool</h1><p class="price">$40</p><time datetime="2026-03-01">1 March</time>
        <p class="rating">4.5</p><dl><dt>Date</dt><dd>1 March 2026</dd><dt>Type</dt><dd>Seat</dd></dl>""")
    absent = {
        "shipping_cost": "number?",
        "arrival_date": "date?",
        "fuel_type": "string?",
        "brand": "string?",
        "torque": "int?",
    }
    found = record(html, {"name": "string", "seller": {"name": "string?", "rating": "number?"}} | absent)
    assert found == {"name": "Stool", "seller": {"name": None, "rating": None}} | dict.fromkeys(absent)


def test_labels_are_followed_when_the_next_page_orders_them_otherwise():
    first = page("<h1>A</h1><dl><dt>Colour</dt><dd>Red</dd><dt>Material</dt><dd>Oak</dd></dl>")
    second = page("<h1>B</h1><dl><dt>Size</dt><dd>XL</dd><dt>Colour</dt><dd>Blue</dd></dl>")
    assert next_page(first, second, {"color": "string", "material": "string?"}) == {"color": "Blue", "material": None}


def test_a_film_takes_no_writer_from_its_director_and_no_price_from_a_review():
    html = page("""<h1>The Long Tide</h1><p>Directed by <a href="/p/1">Mara Lind</a></p>
        <p>A lighthouse keeper returns to the island where she grew up and finds it changed for good.</p>
        <h2>Reviews</h2><p>Lovely. I paid $12 for it.</p>""")
    found = record(html, {"director": "string", "writer": "string", "price": "number?"})
    assert found == {"director": "Mara Lind", "writer": None, "price": None}


def test_a_link_into_a_folder_named_for_the_field():
    def job(company):
        return page(f'<h1>Data Engineer</h1><p><a href="/companies/{company.lower()}">{company}</a> · Leeds</p>')

    schema = {"title": "string", "company": "string", "organizer": "string"}
    assert next_page(job("Tern"), job("Skua"), schema) == {
        "title": "Data Engineer",
        "company": "Skua",
        "organizer": None,
    }


def test_a_rating_over_five_counts_where_its_scale_is_shown():
    assert record(page("<h1>The Long Tide</h1><p>Drama</p><p>7.4/10</p>"), {"rating": "number"}) == {"rating": 7.4}
