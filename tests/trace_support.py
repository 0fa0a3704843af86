"""Players that write and draw in their traces."""

from touchline.clients.player import GoTo, Shoot, SkilledPlayer
from touchline.tools.inprocess import lineup, play

MARKUP = "=1+1</script><img/src=x/onerror=document.title=1>"
ADVICE = """(define (definerule Wide direc ((true) (do our {9} (pos (pt 10 30)) (mark {4 5})))))
(rule (on all))
"""


class Artist(SkilledPlayer):
    """Stands at (-20, 10), except for a hopeless shot in every tenth cycle."""

    def decide(self, world):
        self.note(MARKUP, world.time)
        self.draw.point((30, -20), "#ff00ff")
        self.draw.line(world.me.position, (-30, 5))
        self.draw.circle((-20, 10), 3, "green")
        self.draw.text((-20, 15), MARKUP)
        return Shoot() if world.time % 10 == 9 else GoTo(-20, 10)


def traced_match(folder, trace="l10,r9", seed=1, options=()):
    """Plays 200 cycles, with an advised Artist as r9."""
    (advice := folder / "advice.clang").write_text(ADVICE)
    right = lineup("pressing", players={9: Artist}, advice=advice)
    options = ["server::half_time=10", *options]
    return play("balanced", right, seed=seed, options=options, out=folder, trace=trace, workers=1)[0]
