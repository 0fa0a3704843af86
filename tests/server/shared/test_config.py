import pytest

from touchline.protocol.parameters import DEFAULTS
from touchline.server.shared.config import ConfigError, describe_options, read_options

FILE = """/* server
   settings */
server::version = '19.0.0'

# server::half_time
server::half_time = 60   // a minute
server::synch_mode=ON
server::team_l_start = './start.sh -t "It\\'s us"'
player::player_types = 12
CSVSaver::save = true
"""


def test_the_defaults_are_left_alone():
    read_options(["server::half_time=1"])
    assert read_options([]).modules == DEFAULTS


@pytest.mark.parametrize(
    "arguments",
    [
        ["server::team_l_start=./go.sh -p 1", "server::port=7000"],
        ["server::team_l_start='./go.sh -p 1'", "--server::port=7000"],
        ['server::team_l_start="./go.sh -p 1" server::port=7000'],
        ["server::team_l_start", "=", "'./go.sh -p 1'", "SERVER::Port", "=", "7000.0"],
        ['-server::team_l_start="./go.sh', "-p", '1"', "-server::port=", "7000"],
        ["server::team_r_start=", "server::team_l_start=", "'./go.sh", "-p", "1'", "server::port", "=7000"],
    ],
)
def test_options_as_users_type_them(arguments):
    server = read_options(arguments).server
    assert (server["team_l_start"], server["port"]) == ("./go.sh -p 1", 7000)


def test_a_split_value_keeps_what_looks_like_options_and_an_empty_value_takes_nothing():
    command = "./go.sh -h a = b server::port=1 it's"
    server = read_options(f'server::team_r_start= server::team_l_start="{command}" player::subs_max=-1'.split()).values
    assert (server["team_l_start"], server["team_r_start"]) == (command, "")
    assert (server["port"], server["subs_max"]) == (6000, -1)


@pytest.mark.parametrize("saved", [FILE, "\ufeff" + FILE.replace("\n", "\r\n"), FILE.replace("\n", "\n\n").rstrip()])
def test_a_file_as_users_save_it(tmp_path, saved):
    (tmp_path / "inner.conf").write_bytes(saved.encode())
    (tmp_path / "outer.conf").write_text("include = inner.conf\nserver::half_time = 90")
    settings = read_options([f"include={tmp_path}/outer.conf"])
    assert (settings.server["half_time"], settings.server["synch_mode"]) == (90, True)
    assert settings.server["team_l_start"] == './start.sh -t "It\'s us"'
    assert settings.modules["player"]["player_types"] == 12
    assert settings.modules["CSVSaver"]["save"] is True


def test_the_list_of_options_loads_as_a_file(tmp_path):
    (tmp_path / "all.conf").write_text(describe_options())
    assert read_options([f"include={tmp_path}/all.conf"]).modules == DEFAULTS


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("server::half_tme=3", "nearest is server::half_time"),
        ("server::pt_max=2", "nearest is player::pt_max"),
        ("half_time=3", "nearest is server::half_time"),
        ("server::half_time=soon", "whole number"),
        ("server::half_time=2.5", "whole number"),
        ("server::ball_decay=nan", "from 1e-06 to 1"),
        ("server::ball_size=0", "must be a number from"),
        ("server::port=70000", "1 to 65535"),
        ("server::port=6001", "must all differ"),
        ("server::auto_mode=maybe", "true or false"),
        ("server::min_dash_power=200", "greater than server::max_dash_power"),
        ("server::keepaway=true server::keepaway_width=3", "keepaway_width must be over 4"),
        ("server::game_log_version=3", "4, 5, 6 or -1"),
        ('server::team_l_start="./go.sh -p 1', "opens a quote that is never closed"),
        ("server::maxneckang=1e6", "from 0 to 360"),
        ("server::visible_angle=1e6", "from 1 to 360"),
        ("server::player_rand=1e6", "player_rand times player_decay must be at most 1"),
        ("server::team_actuator_noise=on server::prand_factor_r=100", "and prand_factor must be at most 1"),
        ("server::wind_rand=1e9", "at most 1000 times ball_weight"),
        ("include=/no/such.conf", "cannot read /no/such.conf"),
        ("balanced", "expected server::name=value"),
    ],
)
def test_a_bad_option_is_explained(option, cause):
    with pytest.raises(ConfigError, match=cause):
        read_options([option])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n/* a\nb */\nserver::prot = 1", r"bad.conf, line 4: unknown option .* server::port"),
        ("server::port 1", "line 1: expected"),
        ("server::team_l_start = 'open", "line 1: expected"),
        ("include = bad.conf", "include itself"),
        ("#" * (1 << 21), "larger than"),
    ],
    ids=range(5),
)
def test_a_bad_file_is_explained(tmp_path, text, cause):
    (tmp_path / "bad.conf").write_text(text)
    with pytest.raises(ConfigError, match=cause):
        read_options([f"include={tmp_path}/bad.conf"])
