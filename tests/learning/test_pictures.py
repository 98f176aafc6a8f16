import pytest

from pagefacts.learning.survey.pictures import stated_area


@pytest.mark.parametrize(
    ("address", "sides", "area"),
    [
        ("/up/2026/05/soup-225x150.jpg", (), 225 * 150),
        ("/soup.jpg?resize=500%2C375&ssl=1", (), 500 * 375),
        ("/soup.jpg?v=17&width=600", (), 600 * 600),
        ("/soup_165x.png", (), 165 * 165),
        ("/soup-225x150.jpg", ("1200", 630), 1200 * 630),
        ("/up/2026/05/soup.jpg", ("100%", None), 0),
    ],
)
def test_a_pictures_stated_size(address, sides, area):
    assert stated_area(address, *sides) == area
