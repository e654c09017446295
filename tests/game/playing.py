"""Games played by chance, with every kind of legal move."""

from random import Random

from wizardprob.faces import COLOURS, FACES
from wizardprob.game import Game, Setup


def random_move(game, rng):
    now, seat = game.round, rng.choice(game.round.waiting)
    match game.phase:
        case "predict":
            return game.predict(rng.choice(now.legal_cells(seat)))
        case "joker":
            return game.name_joker(rng.choice(COLOURS))
        case "throw":
            return game.throw(rng.choices(FACES, k=len(now.in_the_air)) if game.setup.real_dice else None)
        case "ride" if not now.bet(seat).hits(now.dice) and rng.random() < 0.8:
            return game.stay(seat)
        case "seer" if not now.bet(seat).hits(now.dice) and now.movable and rng.random() < 0.9:
            turns = rng.random() < 0.5 and now.rules.turn_limit(now.position)
            size = rng.randint(1, min(len(now.movable), turns or now.rules.rethrow_limit(now.position)))
            picked = rng.sample(now.movable, size)
            return game.turn(picked, rng.choices(FACES, k=size)) if turns else game.rethrow(picked)
    return game.score(seat, fool=now.fool_cell(seat) and rng.random() < 0.5)


def random_game(seed, players=2, **settings):
    game, rng = Game(Setup(list("ABCDE"[:players]), seed, **settings)), Random(seed)
    while not game.over:
        game = random_move(game, rng)
    return game
