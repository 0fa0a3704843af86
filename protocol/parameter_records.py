"""The records through which kernels read rcssserver's parameters. The fields have rcssserver's names.

parameters.toml holds the defaults. A number that is added there needs a field here.
"""

from typing import Annotated

from touchline.protocol.records import Record, Records

MAX_PLAYER_TYPES = 64


class PlayerType(Record):
    """The abilities of one heterogeneous player type, in the order in which they are sent."""

    player_speed_max: float
    stamina_inc_max: float  # The player regains at most this much stamina in a cycle.
    player_decay: float  # The player keeps this share of its velocity from one cycle to the next.
    inertia_moment: float  # The larger this is, the less the player can turn while it moves.
    dash_power_rate: float
    player_size: float  # This is the body's radius.
    kickable_margin: float  # The player can kick a ball whose edge is this near its body.
    kick_rand: float  # This scales the noise in its kicks.
    extra_stamina: float
    effort_max: float
    effort_min: float
    kick_power_rate: float
    foul_detect_probability: float
    catchable_area_l_stretch: float  # This stretches a goalie's reach, and makes its longest catches less sure.
    unum_far_length: float  # The ..._length fields say at what distance details fade. A unum is a shirt number.
    unum_too_far_length: float
    team_far_length: float
    team_too_far_length: float
    player_max_observation_length: float
    ball_vel_far_length: float
    ball_vel_too_far_length: float
    ball_max_observation_length: float
    flag_chg_far_length: float
    flag_chg_too_far_length: float
    flag_max_observation_length: float
    dist_noise_rate: float  # The ..._noise_rate fields scale the Gaussian noise in seen distances.
    focus_dist_noise_rate: float
    land_dist_noise_rate: float
    land_focus_dist_noise_rate: float


class Parameters(Record):
    """Every numeric server and player parameter, and the player types. A switch is 0 or 1."""

    auto_mode: int  # The server starts each half by itself.
    back_passes: int  # A goalie may not catch a team-mate's pass.
    catch_ban_cycle: int  # A goalie cannot catch again for this many cycles.
    clang_advice_win: int
    clang_define_win: int
    clang_del_win: int
    clang_info_win: int
    clang_mess_delay: int  # Advice reaches the players after this many cycles.
    clang_mess_per_cycle: int
    clang_meta_win: int
    clang_rule_win: int
    clang_win_size: int  # The clang_..._win fields limit a coach's messages in a window of this many cycles.
    coach: int  # A trainer may connect, and takes the referee's place.
    coach_port: int
    coach_w_referee: int  # A trainer may connect, and the referee stays.
    connect_wait: int
    drop_ball_time: int  # The referee drops the ball if a restart is not taken in this many cycles.
    extra_half_time: int
    forbid_kick_off_offside: int
    foul_cycles: int  # A fouled player lies on the ground for this many cycles.
    free_kick_faults: int
    freeform_send_period: int
    freeform_wait_period: int
    fullstate_l: int  # The left team is sent the true state of the match.
    fullstate_r: int
    game_log_compression: int
    game_log_dated: int
    game_log_fixed: int
    game_log_version: int
    game_logging: int
    game_over_wait: int
    goalie_max_moves: int
    golden_goal: int
    half_time: int  # This is in seconds, as extra_half_time is.
    hear_decay: int  # Hearing a message costs this much of a player's hearing capacity.
    hear_inc: int  # The hearing capacity grows by this much in each cycle, up to hear_max.
    hear_max: int
    illegal_defense_duration: int
    illegal_defense_number: int
    keepaway: int
    keepaway_log_dated: int
    keepaway_log_fixed: int
    keepaway_logging: int
    keepaway_start: int
    kick_off_wait: int
    log_times: int
    max_goal_kicks: int
    max_monitors: int
    nr_extra_halfs: int
    nr_normal_halfs: int
    olcoach_port: int  # Online coaches connect to this port, and the trainer to coach_port.
    old_coach_hear: int
    pen_allow_mult_kicks: int  # The pen_... fields govern the penalty shoot-out.
    pen_before_setup_wait: int
    pen_coach_moves_players: int
    pen_max_extra_kicks: int
    pen_nr_kicks: int
    pen_random_winner: int
    pen_ready_wait: int
    pen_setup_wait: int
    pen_taken_wait: int
    penalty_shoot_outs: int
    point_to_ban: int  # A player cannot point again for this many cycles.
    point_to_duration: int
    port: int
    profile: int
    proper_goal_kicks: int
    record_messages: int
    recv_step: int  # This is in milliseconds, as are the other whole-number ..._step fields.
    say_coach_cnt_max: int
    say_coach_msg_size: int
    say_msg_size: int
    send_comms: int
    send_step: int
    send_vi_step: int
    sense_body_step: int
    simulator_step: int
    slow_down_factor: int
    start_goal_l: int  # The left team starts with this score.
    start_goal_r: int
    synch_micro_sleep: int
    synch_mode: int
    synch_offset: int
    synch_see_offset: int
    tackle_cycles: int  # A player cannot move for this many cycles after a tackle.
    team_actuator_noise: int
    text_log_compression: int
    text_log_dated: int
    text_log_fixed: int
    text_logging: int
    use_offside: int
    verbose: int
    wind_none: int
    wind_random: int
    allow_mult_default_type: int
    player_types: int  # This many player types are on offer.
    pt_max: int  # A team may field each player type this many times.
    random_seed: int
    subs_max: int  # A team may make this many substitutions.
    half_cycles: int  # This is half_time in cycles. It is derived, as the next field is.
    extra_half_cycles: int
    audio_cut_dist: float  # A player's voice carries this many metres.
    back_dash_rate: float
    ball_accel_max: float
    ball_decay: float
    ball_rand: float  # The ..._rand fields scale random noise.
    ball_size: float
    ball_speed_max: float
    ball_stuck_area: float
    ball_weight: float
    catch_probability: float
    catchable_area_l: float  # The goalie's catching rectangle has this length, and the next field is its width.
    catchable_area_w: float
    ckick_margin: float  # A corner kick is taken this far inside the lines.
    control_radius: float
    dash_angle_step: float  # A dash's direction is rounded to a multiple of this many degrees.
    dash_power_rate: float
    dist_noise_rate: float
    effort_dec: float
    effort_dec_thr: float  # The ..._thr fields are thresholds, as shares of stamina_max.
    effort_inc: float
    effort_inc_thr: float
    effort_init: float
    effort_min: float
    extra_stamina: float
    focus_dist_noise_rate: float
    foul_detect_probability: float
    foul_exponent: float
    goal_width: float
    illegal_defense_dist_x: float
    illegal_defense_width: float
    inertia_moment: float  # The larger this is, the less a moving player can turn.
    keepaway_length: float
    keepaway_width: float
    kick_power_rate: float
    kick_rand: float
    kick_rand_factor_l: float
    kick_rand_factor_r: float
    kickable_margin: float
    land_dist_noise_rate: float
    land_focus_dist_noise_rate: float
    max_back_tackle_power: float
    max_catch_angle: float
    max_dash_angle: float
    max_dash_power: float
    max_tackle_power: float
    maxmoment: float  # A turn's moment is at most this many degrees.
    maxneckang: float  # The neck turns at most this many degrees from the body.
    maxneckmoment: float
    maxpower: float  # A kick's power is at most this.
    min_catch_angle: float
    min_dash_angle: float
    min_dash_power: float
    minmoment: float
    minneckang: float
    minneckmoment: float
    minpower: float
    offside_active_area_size: float
    offside_kick_margin: float
    pen_dist_x: float
    pen_max_goalie_dist_x: float
    player_accel_max: float
    player_decay: float
    player_rand: float
    player_size: float
    player_speed_max: float
    player_speed_max_min: float
    player_weight: float
    prand_factor_l: float  # This scales player_rand for the left team, if team_actuator_noise is set.
    prand_factor_r: float
    quantize_step: float  # This step rounds seen distances to players and the ball, and the next those to flags.
    quantize_step_l: float
    recover_dec: float  # A player's recovery falls by this much in each cycle that its stamina is low.
    recover_dec_thr: float
    recover_init: float
    recover_min: float
    red_card_probability: float
    side_dash_rate: float
    slowness_on_top_for_left_team: float
    slowness_on_top_for_right_team: float
    stamina_capacity: float
    stamina_inc_max: float
    stamina_max: float
    stopped_ball_vel: float
    tackle_back_dist: float
    tackle_dist: float
    tackle_exponent: float
    tackle_power_rate: float
    tackle_rand_factor: float
    tackle_width: float
    visible_angle: float
    visible_distance: float  # A player feels whatever is this near, even outside its view.
    wind_ang: float
    wind_dir: float
    wind_force: float
    wind_rand: float
    catchable_area_l_stretch_max: float  # The remaining numbers bound the random abilities of player types.
    catchable_area_l_stretch_min: float
    dash_power_rate_delta_max: float
    dash_power_rate_delta_min: float
    effort_max_delta_factor: float
    effort_min_delta_factor: float
    extra_stamina_delta_max: float
    extra_stamina_delta_min: float
    foul_detect_probability_delta_factor: float
    inertia_moment_delta_factor: float
    kick_power_rate_delta_max: float
    kick_power_rate_delta_min: float
    kick_rand_delta_factor: float
    kickable_margin_delta_max: float
    kickable_margin_delta_min: float
    new_dash_power_rate_delta_max: float
    new_dash_power_rate_delta_min: float
    new_stamina_inc_max_delta_factor: float
    player_decay_delta_max: float
    player_decay_delta_min: float
    player_size_delta_factor: float
    player_speed_max_delta_max: float
    player_speed_max_delta_min: float
    stamina_inc_max_delta_factor: float
    types: Annotated[Records[PlayerType], MAX_PLAYER_TYPES]
