"""Real data sets that come with the course. Every call returns a fresh copy.

Their sources and licences are in files/LICENSES.md.
"""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from nnlib._base import checks
from nnlib._base.types import Array

if TYPE_CHECKING:
    from pandas import DataFrame

FILES = Path(__file__).with_name("files")


def cheese() -> "DataFrame":
    """Six cheeses and a taster's verdict. From Shmueli, Bruce and Gedeck; MIT licence.

    fat, salt   scores from 0 to 1
    like        1 if the taster liked the cheese, 0 if not
    """
    return _table("cheese")


def cars() -> "DataFrame":
    """1,436 used Toyota Corollas on sale in the Netherlands in 2004.

    From Shmueli, Bruce and Gedeck; MIT licence. The flaws are left in: `cylinders` is always 4,
    and one `cc` reads 16000.

    price                    asking price in euros
    id, model                record number; the model's full name
    age                      months old in August 2004
    mfg_month, mfg_year      when it was made
    km                       kilometres driven
    fuel                     Petrol, Diesel or CNG (natural gas)
    hp, cc                   horsepower; engine size in cubic centimetres
    colour                   one of ten
    doors, cylinders, gears  how many
    quarterly_tax            road tax in euros
    weight                   kilograms
    guarantee_period         months

    The rest are 1 if the car has the feature and 0 if not: metallic (paint), automatic,
    mfr_guarantee (the maker's), bovag_guarantee (the dealers'), abs, airbag_1, airbag_2,
    airco (air conditioning), automatic_airco, boardcomputer, cd_player, central_lock,
    powered_windows, power_steering, radio, mistlamps, sport_model, backseat_divider,
    metallic_rim, radio_cassette, parking_assistant, tow_bar.
    """
    return _table("cars")


def loans() -> "DataFrame":
    """5,000 customers of a bank who were offered a personal loan.

    From Shmueli, Bruce and Gedeck; MIT licence. It is a textbook case, and the customers may not
    be real. A few values of `experience` are negative.

    accepted         1 if the customer took the loan, 0 if not
    id, zip_code     customer number; postcode
    age, experience  years of life; years in work
    income           thousands of dollars a year
    family           people in the family
    card_spending    thousands of dollars a month on credit cards
    education        1 undergraduate, 2 graduate, 3 advanced or professional
    mortgage         thousands of dollars, 0 if none

    The rest are 1 if the customer uses the service and 0 if not: securities_account,
    cd_account (a certificate of deposit), online, credit_card.
    """
    return _table("loans")


def diamonds() -> "DataFrame":
    """53,940 round diamonds. From ggplot2, by way of plotnine; MIT licence.

    price    US dollars
    carat    weight; a carat is 0.2 g
    cut      from worst to best: Fair, Good, Very Good, Premium, Ideal
    colour   from worst to best: J, I, H, G, F, E, D
    clarity  from worst to best: I1, SI2, SI1, VS2, VS1, VVS2, VVS1, IF
    depth    height as a percentage of the mean diameter
    table    width of the flat top as a percentage of the widest point
    x, y, z  length, width and height in millimetres; a few are wrongly 0
    """
    return _table("diamonds")


def penguins() -> "DataFrame":
    """344 penguins of the Palmer Archipelago. From Kristen Gorman and Palmer Station LTER; CC0.

    Two birds lack every measurement, and eleven lack `sex`.

    species                        Adelie, Chinstrap or Gentoo
    island                         Biscoe, Dream or Torgersen
    bill_length_mm, bill_depth_mm  the bill from base to tip, and from top to bottom
    flipper_length_mm              length of the flipper
    body_mass_g                    mass in grams
    sex                            female or male
    year                           when the bird was measured, 2007 to 2009
    """
    return _table("penguins")


def digits(part: str = "train") -> tuple[Array, Array]:
    """Handwritten digits: 20,000 in the part "train" and 10,000 in "test".

    From MNIST, by Yann LeCun and Corinna Cortes; CC BY-SA 3.0.

    x   float32 of shape (records, 28, 28, 1), from 0 (paper) to 1 (ink)
    d   the digit that each image shows
    """
    file = checks.named(part, {"train": "digits_train.npz", "test": "digits_test.npz"}, "part")
    with np.load(FILES / file) as saved:
        return saved["images"][..., None] / np.float32(255), saved["labels"].astype(np.intp)


def photograph() -> Array:
    """A man with a camera, 512 × 512 pixels from 0 (black) to 1 (white). By Lav Varshney; CC0."""
    from PIL import Image

    with Image.open(FILES / "photograph.png") as image:
        return np.asarray(image) / 255


def _table(name: str) -> "DataFrame":
    import pandas as pd  # slow to import, and most lessons need no table

    return pd.read_csv(FILES / f"{name}.csv.gz")
