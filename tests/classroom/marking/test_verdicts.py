"""The mathematics of the course, right and wrong, against its exercises. Two spaces part the answers."""

import pytest

from wizardprob.classroom.course import exercises
from wizardprob.classroom.lessons.whole_course import whole_course
from wizardprob.classroom.marking import (
    ErrorExercise,
    Exercise,
    IntervalExercise,
    RegionExercise,
    TableExercise,
    TermExercise,
    Unclear,
)
from wizardprob.support.language import LANGUAGES, InputError, language

RIGHT = {
    "3.so_many_or_more": "P(X ≥ 2) = 53,9 %  P(X>1) ≈ 0,539  P(A) = 131/243",
    "9.region_from_table": """[52,53,...,245]  (52,53,...,245)  {52,53,⋯,245}  245=>X=>52
        {52,53,...,245}  {52, 53, …, 245}  {52,53, ..., 245}  {52,…,245}  {52;53;…}
        [52;n]  [52,n]  {52;…;n}  52 ≤ X ≤ n  X=>52  X=<245 und X>=52  52,53,...,245  K = {52,53,...,245}
        [52|245]  Ablehnungsbereich: {52;…;245}  Ā = {52;…;245}  (51; 245]  ]51,245]  n ≥ 52  52 <= n
        [52;…;245]  X > 51,5  ab 52 Zauberern  H0 ablehnen für X ≥ 52  {k ∈ ℕ | k ≥ 52}  X ≥ 51+1
        52 - 245  X ≥ 52.""",
    "9.left_region": """{0,1,2,...,235}  {0,1,…,235}  {0;…;235}  [0,235]  X=<235  X < 236  0 ≤ X ≤ 235
        {…;234;235}""",
    "8.two_sided_region": """{0,1,...,54} ∪ {78,79,...,132}  {0,1,…,54,78,79,…,132}  [0,54] u [78,132]
        X ≤ 54 or X ≥ 78  n ≤ 54 oder n ≥ 78  X ≤ 54, X ≥ 78  [0;54] ∪ [78;n]""",
    "3.bars_of_event": "{3,4,5,6,7,8,9}  3,4,5,6,7,8,9  more than 2, but at most 9  (2,9]  2 < X < 10",
    "10.at_least_one": "n ≥ ln(0,05)/ln(30/31)  n > 91,4  mindestens 92  [92;∞[  {92,93,...}",
    "10.sample_size": "n ≥ (1,96/0,04)^2*0,45*0,55  n >= 1.96^2*0.45*0.55/0.04^2",
    "8.poll_interval": """34 ± 3,3 %  (34 ± 3,3) %  34 % ± 3,3  0,34+-0,033  0.34 +/- 0.033  [0,307|0,373]
        [30,7; 37,3] %  [30,7; 37,3 %]  [0,307 - 0,373]  [0,307, 0,373]  0,34 ± 3,3 %  [0,31; 0,37]
        0,34 ± 1,96*sqrt(0,34*0,66/800)  0.34 ± invNorm(0.975)*sqrt(0.34*0.66/800)  0,34 ± 1,96*0,0167
        untere Grenze 0,307, obere Grenze 0,373  [272/800-0,0328; 272/800+0,0328]  30,7 % < p < 37,3 %""",
    "10.sigma_interval": """[106,4; 147,6]  127 ± 20,6  [106.42; 147.58]  127 ± 2*10,29
        127 ± 2*sqrt(762*5/36)""",
    "10.normal_at_most": """Φ(0,25)  Φ(0.25) = 0.5987  Φ(z) ≈ 0,599  Φ((152,5-150)/10)  phi(0.25)
        normalcdf(-1e99,152.5,150,10)  P(X≤152) ≈ Φ(0,25) ≈ 59,9 %  1-Φ(-0,25)""",
    "10.filling_machine": "Φ(-0,65)  1 - Φ(0,65)  1-0,7422  normalcdf(-E99,500,513,20)",
    "9.second_kind": """binomcdf(170,0.27,36)  F(170;0,27;36)  Bcd(36,170,0.27)  4,96 %  0,0496
        P(X≤36) = 0,04959""",
    "9.first_kind": "1-binomcdf(96,1/6,18)  binomcdf(96,1/6,19,96)  1 - F(96;1/6;18) ≈ 24,2 %  1-0,758",
    "8.p_value": "binomcdf(246,1/6,31)+1-binomcdf(246,1/6,50)  0,1033  0,0483 + 0,055",
    "3.seeds": "P(X=9) = 0,236  B(12;0,8;9)  binompdf(12,0.8,9) = 0.2362  220*0,134*0,008",
    "3.without_joker": "binompdf(5,1/6,2)  10*0,0278*0,579  10 (1/6)^2 (5/6)^3",
    "2.tries_with_joker": """1-(2/3)^3 = 1-8/27 = 19/27 = 0,704  1-(2/3)^3 = 1-0,30 = 0,70  1-0,667^3
        1-0,67^3 = 0,70""",
    "10.size_for_any_p": """1600p(1-p) = n  n = 1600p(1-p)  (40·sqrt(p(1-p)))^2  1600pq  n = 1600(p-p²)
        n = 400*4p(1-p) = 1600p(1-p)  (2√(pq)/0,05)^2  n(p) = 1600p(1-p)  1600P(1-P)""",
    "9.sample_check": "F(7;p;1)  B(7;p;0)+B(7;p;1)  P(A) = q^7+7pq^6  f(p) = (1-p)^6(1+6p)",
    "7.second_spin": "4⁶⁄₇  4 6/7  4 ⁶/₇  34/7  4,86  E(X) = 34/7",
    "10.sigmas_away": "1,93σ  1,93 σ  z = 1,93  1.93 standard deviations  1,93 Sigma  29/15 σ",
    "6.phone_insurance": "67,20 €  67,2  €67.20  67,20 Euro  96-28,8  67",
    "8.interval": "0,22 + 0,04  22 % + 4,1 %",
    "1.one_die": "0,Periode6  0,5 + 0,17",
    "6.risk": "σ = √3  1,73 Punkte  Standardabweichung: 1,73",
    "1.expected_count": "210*0,167  210*0,167 = 35  210*0,1667 ≈ 35  μ = 35",
    "10.logarithm_error": "4 | 74  4 | 74 tickets  Step 4 | n = 74",
}
NOT_RIGHT = {
    "9.region_from_table": """[51,52,...,245]  (51,52,...,245)  (51;…;245)  52=>X
        {51,52,...,245}  {51, 52, …, 245}  {51,52, ..., 245}  51,52,...,245
        {51,52;…;245}  {51,5;…;245}  {52,245}  {52;245}  {53,54,...,245}  [51;n]  X=>51  {52,54,...,245}
        (52;245]  X=52""",
    "9.left_region": "{0,1,...,236}  {0,1,…,235,236}  {1,2,...,235}  {0,235}",
    "8.two_sided_region": "{0,1,...,54} ∪ {77,78,...,132}  {0,…,54,55} ∪ {78,…,132}  54 ≤ X ≤ 78",
    "10.at_least_one": "{91,92,...}  n ≥ 91",
    "10.sigma_interval": """[106,8; 147,2]  127 ± 1,96*10,29  127 ± 20,2  [106; 148]  [106,5; 147,5]
        127 ± 21  [106,3; 147,7]""",
    "10.normal_at_most": "Φ(0,599)  Φ(0,2)  binomcdf(450,1/3,152)  1-Φ(0,25)  0,601",
    "9.second_kind": "binomcdf(170,0.27,37)  binompdf(170,0.27,36)  4,98 %",
    "6.phone_insurance": "67,50  67,25  67,3  67,19  96-29,0  2*33,7  5*13,4  96-28,5",
    "3.count_paths": "7*3,01  21,05  7*2,99  20,9*1,005",
    "1.raffle": "20/100  0,204  41/202",
    "1.expected_count": "35/36  7*5,01  351/10  35,07  210*0,17",
    "10.size_for_any_p": "1600p(1-p)^2  40·sqrt(p(1-p))  1600,01p(1-p)  1600p(1-p) + p^60",
}
NOT_MARKED = {
    "3.so_many_or_more": "P(X = 2) = 53,9 %",
    "3.without_joker": "P(X≤2) = 16,1 %  P(X≠2) = 16,1 %  P(X>=2) = 16,1 %  P(X=3) = 16,1 %",
    "9.region_from_table": """Annahmebereich: {52;…;245}  acceptance region: X ≥ 52  nicht X ≥ 52  2X ≥ 52
        X+1 ≥ 52  P(X ≥ 52)  P(X ≥ 52) ≤ 0,05  accept if X ≥ 52  X ≥ 51, also {52;…;245}  X ≥ ?  √X ≥ 52
        -X ≥ 52  X² ≥ 52  X ≥ 52k  H0 beibehalten für X ≥ 52  ℕ \\ {52;…;245}  2A = {52;…;245}
        X ∉ [52;245]""",
    "10.size_for_any_p": """√n = 1600p(1-p)  2n = 1600p(1-p)  n² = 1600p(1-p)  1/n = 1600p(1-p)
        1600p(1-p) = √n  n = 40p(1-p) = 1600p(1-p)  n < 1600p(1-p)  σ² = 1600p(1-p)  q = 1600p(1-p)
        -n = 1600p(1-p)""",
    "3.seeds": """1-P(X=9) = 0,236  2P(X=9) = 0,236  P(X=9)/2 = 0,236  0,236 = 1-P(X=9)  1-p = 0,236
        q = 0,236  P(X=9) > 0,236  p² = 0,236  0,8^9 = 0,236  Gegenereignis: 0,236  E(X) = 0,236
        -p = 0,236""",
    "2.tries_with_joker": """1/6*3 = 19/27  1/2 = 19/27 = 19/27  151/216 = 0,70 = 19/27  19/27 = 0,5
        1/2 = 1/2, also 19/27  0,5 ≈ 19/27""",
    "1.expected_count": "35 out of 36  35 von 36  2x = 35  7x = 35  30 Narren = 35  35σ",
    "3.count_paths": "7*3,01 = 21  21,4 = 21",
    "6.risk": "Varianz: 1,73  Var(X) = 1,73  σ² = 1,73  V(X) = 1,73",
    "8.interval": "untere Grenze: 26,1 %  lower end 26.1 %",
    "8.poll_interval": "[0,307; ?]  nicht [0,307; 0,373]  0,307  p < 0,307 oder p > 0,373",
    "6.phone_insurance": "67,20 Cent  67,20 $  67,20 € Verlust",
}


LABELS = [  # the exercise, what may be written, and what is asked back
    ("3.so_many_or_more", "P(mindestens 2) = 0,539", "P(X≤2)=0,539  P(X<2)=0,539  P(X≥2)=P(X≤1)=0,539"),
    ("3.without_joker", "P(X=2) = 0,161", "P(höchstens 2)=0,161"),
    ("2.tries_with_joker", "P(rot) = 0,704", "P(X=0)=0,704  P(kein Rot) = 0,704  0·704"),
    ("4.within_a_row", "P_W(R) = 0,671  P(K|+) = 0,671", "z = 0,671"),
    ("9.second_kind", "β = 0,0496  P(X<37) = 0,0496", "P(X≥37)=0,0496  α = 0,0496  P(Fehler 1. Art)=0,0496"),
    ("9.first_kind", "α = 0,242  P(X≥19) = 0,242", "β = 0,242"),
    ("10.filling_machine", "P(X<500) = 0,258", "P(X>500)=0,258"),
    ("10.sigmas_away", "z = 1,93", "σ = 1,93  193%"),
    ("10.size_for_any_p", "N = 1600p(1-p)", "p=1600p(1-p)  1600*abs(p)(1-p)"),
    ("6.from_a_table", "E(X) = 1,3", "E(X²) = 1,3  130 %"),
    ("6.fair_game", "E = p^2+6p  7€*p²+3€*2p(1-p)", "σ = p^2+6p"),
    ("6.phone_insurance", "96€-28,80€=67,20€", "67€20"),
    ("1.expected_count", "35 Narren!", "35!"),
    ("1.expected_count", "μ = n·p = 35  E(X) = np = 210/6", "2np = 35  n+p = 35  σ = √(npq) = 35"),
    ("1.colour_missing", "P(X=0) = 0,579  P(kein Rot) = 125/216  P(no red) = 0.579", "P(X=3) = 0,579"),
    ("9.second_kind", "P(type II error) = 0,0496  beta = 0,0496", "P(type I error) = 0,0496"),
    ("10.sigmas_away", "1,93·σ  29/15 * σ", "1,93/σ  1,93·σ²  1,93·μ"),
    ("7.second_spin", "4 und 6/7  four and six sevenths", "4 und 6"),
    ("8.two_sided_region", "X ≤ 54 or X ≥ 78", "|X-66| ≥ 12  X-0, X ≤ 54, X ≥ 78"),
    ("1.one_die", "0.6˙  P(X=1) = 2/3", "P(keine Farbe) = 2/3"),
    ("8.poll_interval", "zwischen 30,7 und 37,3 Prozent", "p ∉ [0,307; 0,373]"),
    ("1.raffle", "P(Gewinn) = 40/197", "P(Niete)=40/197  P(blank)=40/197"),
    ("2.tries_with_joker", "P(X>=1) = 70,4%  P(X>0)=0,704", "P(X=1)=0,704  P(X≥3)=0,704"),
    ("1.colour_missing", "(5/6) hoch 3  125/6^3", "5/6 hoch 3  5/6 cubed  P(red) = 0,579  P(3) = 0,579"),
    ("4.within_a_row", "P(R|W) = 0,671", "P(R∩W)=0,671  P(R∪W)=0,671"),
    ("9.sample_check", "P(X≤1)=(1-p)^7+7p(1-p)^6", "P(X≥2)=(1-p)^7+7p(1-p)^6"),
    ("10.size_for_any_p", "n=1600p(1-p)", "σ=1600p(1-p)"),
    ("10.filling_machine", "p = 0,258", "σ = 0,258  μ = 0,258"),
    ("9.region_from_table", "H0 ablehnen für X≥52", "H0: X≥52  p = {52;…;245}  52 ≤ p"),
    ("2.tickets_needed", "n≥99", "p≥99  σ≥99"),
    ("8.chi_square", "χ²=4,2  Chi^2 = 4,2  Chi-Quadrat = 4,2", "χ=4,2  chi = 4,2"),
    ("10.sigmas_away", "1,93 Standardabweichungen", "Die Standardabweichung ist 1,93  s = 1,93"),
    ("10.normal_at_most", "Φ(0,25)", "φ(0,25)"),
    ("8.poll_interval", "0.307 and 0.373", "0.307 or 0.373"),
    ("1.expected_count", '35x  "35"  35 von 210', "35'  35...  35 Würfe  35 Wizards  35 groups"),
    ("1.one_die", "0.67 (2dp)  0.667 (3 s.f.)  0,67 auf 2 Nachkommastellen", "2/3 x  0,67x"),
    ("4.missing_cell", "12 Würfe  12 throws", "12 mit Wizard  12 Würfe mit Rot  12 had both"),
    ("5.hired_bikes", "217", "217 am Park  217 at the park  Morgens 217"),
    ("5.steady_share", "74%", "74% hören auf  74% stop"),
    ("4.positive_test", "29,6%", "29,6% der Gesunden  29,6% of the healthy"),
    ("7.when_to_stop", "Ab 66 Punkten", "Ab 66 Punkten ziehen  drawing from 66 points"),
    ("2.tickets_needed", "99, 100, 101 usw.", "n ≥ 98,99"),
    (
        "9.region_from_table",
        "H₀ wird verworfen, wenn X≥52",
        "[51,52;245]  51,52-245  H1 wird ab 52 abgelehnt",
    ),
]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_what_stands_around_a_value_must_fit_the_question(lang):
    with language(lang):
        fitting = verdicts({name: texts for name, texts, _asked in LABELS})
        asked = verdicts({name: texts for name, _fitting, texts in LABELS})
    assert {case: said for case, said in fitting.items() if said[0] != "right"} == {}
    assert {case: said for case, said in asked.items() if said[0] != "open"} == {}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("9.region_from_table", "nicht X<52"),
        ("8.two_sided_region", "X∉[55;77]"),
        ("10.size_for_any_p", "1600*abs(p)(1-p)"),
    ],
)
def test_neither_the_opposite_nor_a_torn_piece_is_offered(name, text):
    with pytest.raises(InputError, match="not understood") as refused:
        whole_course().task(name).check(text)
    assert not isinstance(refused.value, Unclear)


def verdicts(table):
    return {
        (name, text.strip()): whole_course().task(name).mark(text.strip())[:2]
        for name, texts in table.items()
        for line in texts.splitlines()
        for text in line.strip().split("  ")
    }


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    ("table", "allowed"),
    [(RIGHT, ["right"]), (NOT_RIGHT, ["close", "mistake", "wrong", "open"]), (NOT_MARKED, ["open"])],
    ids=["right", "not right", "not marked"],
)
def test_verdicts(lang, table, allowed):
    with language(lang):
        assert {case: said for case, said in verdicts(table).items() if said[0] not in allowed} == {}


@pytest.mark.parametrize(
    ("name", "text", "offered"),
    [
        ("10.logarithm_error", "4 | 74 Dinger", ["4 | 74"]),
        ("9.limit_error", "3 | ab 76", ["3 | 76"]),
        ("9.second_kind", "Der Fehler 1. Art beträgt 4,96%", ["4,96%"]),
        ("9.region_from_table", "Annahmebereich: {52;…;245}", ["{52; …; 245}"]),
        ("9.region_from_table", "P(X ≥ 52) ≤ 0.05", ["{52; …; 245}"]),
        ("9.region_from_table", "X ≥ 52, so {52; …; 245}", ["{52; …; 245}"]),
        ("10.sample_size", "n ≥ 1,296", ["{1296; 1297; …}", "{2; 3; …}"]),
        ("10.size_for_any_p", "√n = 1600p(1-p)", ["1600p(1-p)"]),
        ("10.filling_machine", "normCDf(0,500,20,513)", ["NormCD(0;500;20;513)", "normalcdf(0;500;20;513)"]),
        ("3.seeds", "1-P(X=9) = 0,236", ["0,236"]),
        ("8.poll_interval", "95% CI: (0.307, 0.373)", ["[0.307; 0.373]"]),
        ("1.expected_count", "35 out of 36", ["35", "35/36"]),
        ("2.tries_with_joker", "1/6*3 = 91/216", ["1/6*3", "91/216"]),
    ],
)
def test_a_doubt_offers_what_may_be_meant(name, text, offered):
    exercise = whole_course().task(name)
    for ask in (exercise.check, exercise.read):
        with pytest.raises(Unclear, match=r"Do you mean .*\?") as asked:
            ask(text)
        assert [reading.text for reading in asked.value.readings] == offered
    assert exercise.mark(text).verdict == "open" and exercise.score(text) is None


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("10.logarithm_error", "4 | 74 Lose"),
        ("9.second_kind", "Der Fehler 2. Art beträgt 4,96%"),
        ("10.sample_size", "mindestens 595 Befragte"),
        ("5.hired_bikes", "217 Räder am Bahnhof"),
        ("1.expected_count", "Sie sollte mit 35 Narren rechnen"),
        ("1.drawing_pin", "Sie landet 596-mal mit der Spitze nach oben"),
    ],
)
def test_the_words_of_a_german_question_are_harmless_there(name, text):
    with language("de"):
        assert whole_course().task(name).check(text).verdict == "right"


@pytest.mark.parametrize(
    ("lang", "place", "sentence", "asked", "others"),
    [
        ("en", (3, 4), "The chance of {} is 53.9 %", "at least 2 reds", ["at least 5 reds", "2 reds"]),
        ("en", (3, 4), "The chance of at least 2 {} is 53.9 %", "reds", ["fools", "wizards"]),
        ("de", (3, 2), "Die Wahrscheinlichkeit für {} Rote ist 16,1 %", "2", ["5", "mindestens 2"]),
        ("de", (6, 3), "Er steigt {} 0,3", "um", ["auf"]),
        ("en", (6, 3), "They rise {} 0.3", "by", ["to"]),
    ],
)
def test_a_sentence_about_something_else_is_asked_back(lang, place, sentence, asked, others):
    with language(lang):
        exercise = exercises(place[0])[place[1] - 1]
        assert exercise.check(sentence.format(asked)).verdict == "right"
        assert {exercise.mark(sentence.format(other)).verdict for other in others} == {"open"}


@pytest.mark.parametrize("name", ["8.interval", "8.poll_interval"])
@pytest.mark.parametrize(("lang", "factor"), [("en", "1.96"), ("de", "1,96")])
def test_a_confidence_interval_states_the_factor_by_which_it_is_marked(name, lang, factor):
    with language(lang):
        assert factor in whole_course().task(name).question


def test_a_question_quotes_what_was_typed_and_a_cut_off_figure_is_told_so():
    three_tries = whole_course().task("2.tries_with_joker")
    assert three_tries.mark("1 - q·q·q = 19/27").message.startswith("'q' is not understood")
    assert "rounded the last digit" in whole_course().task("1.one_die").check("66.6 %").message


def test_an_unclear_field_is_named_and_the_others_are_kept():
    table = TableExercise("", "", ["a"], ["b", "c"], [[625, 1296]], totals=False)
    with pytest.raises(Unclear, match=r"^a, c: '1,296'") as asked:
        table.check("625 | 1,296")
    assert [table.check(reading.text).verdict for reading in asked.value.readings] == ["right", "wrong"]


def test_a_table_of_phi_has_z_to_two_decimals():
    exercise = Exercise("", "", "Φ(-3.5/4)")
    marked = [
        exercise.check(text).verdict for text in ("Φ(-0.875)", "Φ(-0.88)", "0.1894", "Φ(-0.9)", "0.19005")
    ]
    assert marked == ["right", "right", "right", "wrong", "close"]


@pytest.mark.parametrize(
    ("working", "from_table", "too_far"),
    [
        ("Φ((188 - 179)/8)", ["0.8708", "0.8686", "86.9 %", "Φ(1.12)", "Φ(1.13)"], "Φ(1.11)"),
        ("1 - Φ((27.5 - 20)/4)", ["0.0301", "0.0307", "1 - 0.9693", "Φ(-1.87)"], "1 - Φ(1.86)"),
        ("Φ(2/6)", ["0.6293", "Φ(0.33)"], "Φ(0.34)"),
    ],
)
def test_midway_between_two_entries_of_a_table_of_phi_either_will_do(working, from_table, too_far):
    exercise = Exercise("", "", working)
    assert {exercise.check(text).verdict for text in from_table} == {"right"}
    assert exercise.check(too_far).verdict != "right"


def test_a_key_in_the_thousands_is_printed_without_a_doubt():
    assert Exercise("", "", "6^4", kind="number").answer_text == "1296"


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    "exercise",
    [
        Exercise("", "", "8*1,125", kind="number"),
        Exercise("", "", "0.27 recurring"),
        Exercise("", "", "1/2 = 1/3"),
        ErrorExercise("", "", ["a"], 1, "8*1,125", kind="number"),
        TermExercise("", "", "1,125*p"),
        RegionExercise("", "", "n >= 1,125"),
        IntervalExercise("", "", "1", "1,125", kind="number"),
    ],
)
def test_a_working_that_is_open_to_two_readings_gives_no_key(lang, exercise):
    with language(lang), pytest.raises(InputError, match=r"working|Rechnung") as refused:
        _html = exercise.working_html
    assert not isinstance(refused.value, Unclear)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_point_in_a_working_is_a_decimal_point_in_every_language(lang):
    with language(lang):
        exercise = Exercise("", "", "8*1.125 + F(4,0.5,4) - 0,5", kind="number")
        assert (
            exercise.answer == pytest.approx(9.5) and exercise.check(exercise.working_text).verdict == "right"
        )
