"""What pages are about, and the words that they are written in."""

from typing import NamedTuple


class Topic(NamedTuple):
    noun: str
    things: list[str]
    """The last words of its titles."""
    concepts: list[str]
    """No two may answer the same question, since any that a page leaves out can be asked for and must be null."""


_TOPICS = """
product: Lamp Chair Kettle Backpack Jacket Shelf: price brand sku color material weight rating reviews warranty width
  height country_of_origin condition features payment_methods box_contents
device: Tablet Phone Laptop Reader: price brand screen_size ram storage_capacity battery_capacity color sku
  connectivity box_contents product_certification pros cons
job: Engineer Analyst Nurse Driver Designer: company location salary employment_type date deadline vacancies education
  skills benefits duties
event: Concert Fair Workshop Festival Talk: start_date venue city organiser price start_time end_time speaker
article: Report Update Review Story Notes: author date modified category comments views
book: Tales Letters Diaries Mystery: author publisher isbn pages binding language price translator year
home: House Court Lodge Place: price bedrooms bathrooms area year_built agent heating address deposit
car: Tourer Runner Cruiser: price mileage fuel_type transmission color seats engine_power model_year previous_owners
business: Ltd Group Services Partners: phone fax email address founded employees industry chief_executive website
store: Bakery Books Market Hardware: phone fax email street city postcode founded rating reviews
course: Basics Methods Seminar Studies: instructor credits course_code semester tuition department language
recipe: Soup Pie Salad Stew Cake: prep_time cook_time servings cuisine calories protein fat author rating ingredients
  instructions allergens
film: Story Nights Affair Returns: director year duration composer rating box_office language cast awards
team: United Rovers Athletic Wanderers: played wins draws losses goals coach
town: Falls Cross Springs Green: population region elevation postcode founded website
person: : email phone department nationality birth_date university
case: Appeal Petition Claim Inquiry: docket court judge date outcome
tender: Works Supplies Repairs Survey: contracting_authority contract_value deadline procedure_type cpv date
trip: Express Shuttle Line Link: origin destination departure_time arrival_time price airline
package: Kit Parser Tools Client: version licence downloads file_size developer modified
wine: Reserve Cuvée Selection: vintage grape_variety alcohol_content volume price country
hotel: Inn Hotel Suites Resort: check_in check_out guests price rating reviews city phone amenities payment_methods
"""
TOPICS = {
    noun: Topic(noun, things.split(), ids.split())
    for noun, things, ids in (line.split(":") for line in _TOPICS.strip().replace("\n ", "").splitlines())
}

ADJECTIVES = """Quiet Classic Little Grand Bright Northern Southern Early Open Simple Modern Hidden Upper Lower Swift
Gentle Bold Twin Central Coastal Royal Plain Wild Lucky Urban Distant Everyday Sunny Misty Steady""".split()
NOUNS = """Harbour Meadow River Summit Garden Valley Bridge Forest Island Canyon Lantern Compass Orchard Prairie Beacon
Willow Falcon Horizon Anchor Comet Brook Ridge Grove Haven Trail Breeze Aurora Delta Echo Heron""".split()
FIRST_NAMES = "Ana Ben Carla Dev Elif Femi Greta Hugo Ines Jon Kaori Luca Mira Noor Omar Pia Ravi Sam Tess Wei".split()
LAST_NAMES = "Doe Roe Sample Miller Novak Silva Weber Rossi Tanaka Okafor Larsen Dubois Garcia Patel Kim Brown".split()

SENTENCE_PARTS = [
    "The team|Each visitor|Our guide|A small group|The new layout|This approach|Everyone here|The first draft",
    "checks|explains|improves|keeps|reviews|describes|changes|supports|simplifies|follows",
    "the main points|every detail|the usual routine|a few old ideas|the whole process|common problems|the next step",
    "with care|when needed|from start to finish|in plain words|as time allows|without fuss|before moving on",
]
QUESTION_PARTS = [
    "How do I|Can I|Where do I|When should I|Why can't I|Do I need to",
    "change|cancel|renew|find|share|print|confirm",
    "my order|a booking|my account|an invoice|the form|a gift card",
]
