"""Word lists that tell a full stop from the dot of an abbreviation. All are lower case, without the final dot."""


def _listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Something always follows these.
LEADING = _listed("mr mrs messrs mme mlle prof e.g i.e eg cf viz vs incl esp a.k.a lit pron fl feat approx")

# These are abbreviations before a number, and words or units elsewhere.
BEFORE_NUMBER = _listed(
    "no nos fig figs art sec ch chap op para pt pts eq ref refs tab ver ex ext tel est min max mar sat sun wed ps"
)

# These may also end a sentence.
EITHER = _listed(
    """ms dr drs st sts ste mt mts ft jr sr snr esq fr br rev revd hon rt pres gov sen rep reps amb atty supt insp det
    gen lt lieut col maj capt cpt cmdr cdr sgt cpl pvt adm brig msgr asst assoc inc ltd co corp bros plc pty dept govt
    univ assn intl natl ave blvd rd hwy jan feb apr jun jul aug sep sept oct nov dec mon tue tues thu thur thurs fri
    al ca pp vol vols ed eds edn trans ibid sp spp ssp subsp var syn abbr misc avg pl sq cu oz lb lbs hr hrs yr yrs
    tsp tbsp wm geo chas thos calif fla conn ariz colo tenn"""
)

# Words that often open a sentence and seldom go on with a name.
OPENERS = _listed(
    """a about according additionally after again all also although among an and another any as at because before
    between both but by consequently currently despite during each even eventually every finally following for from
    furthermore he hence her here his how however i if in initially instead it its later like many meanwhile more
    moreover most much my nevertheless no nobody none not now of on once one only originally other others our over
    please several she similarly since so some still such that the their then there therefore these they this those
    though through throughout thus to today two under unlike until upon we what when where whether which while who why
    with within without yet you your"""
)
