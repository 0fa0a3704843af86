import numpy as np
import pytest

from touchline.protocol.football import terms
from touchline.protocol.football.terms import FORWARD, IN_PLAY, NOOP, OBSERVATION, QB, THROW_WR1, THROW_WR2
from touchline.protocol.records import copy_record, new_record
from touchline.server.football import engine
from touchline.server.football.field import Field
from touchline.server.football.playbook import load_playbook

PAPER, WIDE = load_playbook("paper"), load_playbook("wide")


def snapped(seed=1, playbook=PAPER, defence=engine.ANY_DEFENCE, noise=0.0):
    game = engine.new_games(seed, noise)[0]
    engine.snap(game, playbook.books[0], defence)
    return game


def play_out(game, action, after=0):
    """The ball's path."""
    path = []
    while game.outcome == IN_PLAY:
        engine.step(game, action if game.step >= after else NOOP)
        path.append((game.ball.x, game.ball.y, game.ball.z))
    return np.array(path)


def observed(game):
    engine.observe(game, observation := new_record(OBSERVATION))
    return observation


def test_the_formation_is_the_papers():
    places = observed(snapped()).positions - (50, 0)
    assert places[:3].tolist() == [[-3, 0], [-6, 0], [-0.5, -16]]
    assert places[-2:, 0].tolist() == [10, 10]


@pytest.mark.parametrize("playbook", [PAPER, WIDE])
def test_nothing_before_the_first_step_gives_the_defence_away(playbook):
    sights = {observed(snapped(3, playbook, defence)).tobytes() for defence in range(len(playbook.defences))}
    assert len(sights) == 1


def test_a_play_depends_only_on_the_seed_and_its_number():
    paths = []
    for first_action in FORWARD, THROW_WR1:
        play_out(game := snapped(), first_action)
        engine.snap(game, PAPER.books[0], engine.ANY_DEFENCE)
        paths.append(play_out(game, THROW_WR2, after=4).tolist())
    assert paths[0] == paths[1] != play_out(snapped(2), THROW_WR2, after=4).tolist()


def test_a_copy_has_the_same_future():
    engine.step(game := snapped(), NOOP)
    assert play_out(copy_record(game), THROW_WR1, after=5).tolist() == play_out(game, THROW_WR1, after=5).tolist()


def test_a_pass_flies_straight_and_falls_under_gravity():
    game = snapped()
    flight = play_out(game, THROW_WR1, after=3)[2 : game.ball.lands_at]
    assert np.diff(flight, 2, axis=0) == pytest.approx(np.tile((0, 0, -0.1073), (len(flight) - 2, 1)))
    assert flight[-1] == pytest.approx((game.ball.aim_x, game.ball.aim_y, flight[0, 2]))


def test_a_throw_from_beyond_the_line_does_nothing():
    game = snapped()
    game.players[QB].x = game.line + 0.1
    game.players[QB].y = 28
    engine.step(game, THROW_WR2)
    assert (game.carrier, game.receiver) == (QB, terms.NOBODY)


def test_every_play_ends_with_the_reward_of_its_outcome():
    game, chance, outcomes, lines = snapped(playbook=WIDE), np.random.default_rng(0), set(), set()
    for _ in range(600):
        play_out(game, int(chance.choice([FORWARD, *range(terms.ACTIONS)])), after=chance.integers(8))
        fixed = {terms.TOUCHDOWN: 1000, terms.INTERCEPTION: -1000, terms.FUMBLE: -1000, terms.INCOMPLETE: 0}
        assert game.reward == pytest.approx(fixed.get(game.outcome, 10 * (max(game.ball.x, 0) - game.line)))
        assert game.step <= terms.MAX_STEPS
        outcomes.add(game.outcome)
        lines.add(game.line)
        engine.snap(game, WIDE.books[0], engine.ANY_DEFENCE)
    assert outcomes == set(range(1, len(terms.OUTCOME_NAMES)))
    assert (min(lines), max(lines)) == (1, 99)


def test_noise_blurs_what_is_seen_and_leaves_the_play_alone():
    sharp, blurred, errors = snapped(), snapped(noise=0.5), []
    while sharp.outcome == IN_PLAY:
        assert observed(blurred).tobytes() == observed(blurred).tobytes()
        errors.append((observed(blurred).positions - observed(sharp).positions)[1:])
        for game in sharp, blurred:
            engine.step(game, NOOP)
    assert np.std(errors) == pytest.approx(0.5, rel=0.15)
    assert sharp.players.tobytes() == blurred.players.tobytes()


@pytest.mark.parametrize("noise", [-1, 11, float("nan")])
def test_noise_has_limits(noise):
    with pytest.raises(ValueError, match="noise must be from 0 to 10"):
        engine.new_games(1, noise)


def test_a_snap_may_choose_both_calls_and_the_line_without_changing_its_chance():
    drawn, chosen = Field(WIDE, 3), Field(WIDE, 3)
    drawn.snap()
    game = drawn.game
    chosen.snap(WIDE.defences[game["defence"]].upper(), offence=game["offence"], line=int(game["line"]))
    assert chosen.games.tobytes() == drawn.games.tobytes()
    chosen.snap("Man Free", offence=2, line=97)
    assert [chosen.game[key] for key in ("offence", "defence", "line")] == [2, 7, 97]
    for wrong in {"offence": 3}, {"defence": "Nickel"}, {"line": 100}, {"line": 2.5}:
        with pytest.raises(ValueError, match=r"has no play|yard line"):
            chosen.snap(**wrong)


def test_a_running_play_ignores_the_quarterback():
    book, endings = load_playbook("full"), []
    for action in terms.NOOP, terms.THROW_WR1, terms.BACK:
        (field := Field(book, 1)).snap(offence="Power Right", line=30)
        while field.step(action):
            pass
        endings.append((field.game["carrier"], field.result()))
    assert endings == [(terms.RB, endings[0][1]._replace(outcome="run"))] * 3
