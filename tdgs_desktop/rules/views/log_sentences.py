"""The sentence for each kind of simple event. What follows `|` is a detail, shown if there is a note."""

from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import Topic

SENTENCES: dict[Topic, dict[EventKind, str]] = {
    Topic.ACTION: {
        EventKind.USED: "{who} uses {name}.",
        EventKind.USED_ON: "{who} uses {name} on {other}.",
        EventKind.USED_AT: "{who} uses {name} at {other}.",
        EventKind.DECLARED: "{who} declares {name}.",
        EventKind.READIED: "{who} readies {name}.|Trigger: {note}",
        EventKind.OPPORTUNITY_ATTACK: "{who} takes an opportunity attack.",
        EventKind.HELD_BACK: "{who} holds back, as the target has fallen.",
        EventKind.CAME_TO_NOTHING: "{who}’s {name} comes to nothing.",
        EventKind.CAUGHT_NOBODY: "{name} catches nobody.",
        EventKind.EXPLODED_ON_NOBODY: "The {name} catches nobody.",
        EventKind.HID: "{who} hides.",
        EventKind.FOUND: "{who} finds {other}.",
        EventKind.HELPED: "{who} helps {other}: +2 on the next roll.",
        EventKind.TOO_SMALL_TO_GRAPPLE: "{who} is far too small to grapple {other}.",
        EventKind.TOO_SMALL_TO_ESCAPE: "{who} is far too small to break free.",
        EventKind.SHRUGGED_FREE: "{who} shrugs free.",
        EventKind.INTERACTED: "{who} handles something.",
        EventKind.DISENGAGED: "{who} disengages.",
        EventKind.CROSSED_BANDS: "{who} moves up to {number} range band{s}.",
        EventKind.KEPT_UP: "{who} keeps up {name}.|Cost: {note}",
        EventKind.EQUIPPED: "{who} equips {name}.",
        EventKind.PUT_AWAY: "{who} puts away {name}.",
        EventKind.EQUIPPING: "{who} is busy with {name}: {number} of {out_of} Actions.",
        EventKind.ITEM_GIVEN: "{name}{times} goes from {who} to {other}.",
        EventKind.COIN_GIVEN: "{number:,} coin goes from {who} to {other}.",
        EventKind.DUD: "The {name} is a dud.",
        EventKind.LANDED_ON_THROWER: "The {name} lands on {who}.",
        EventKind.FUSE_LIT: "The {name} will go off at the end of round {number}.",
        EventKind.WENT_OFF: "The {name} goes off.",
        EventKind.SPLASHED: "The shot splashes {who}.",
    },
    Topic.HARM: {
        EventKind.DIED: "{who} dies.",
        EventKind.KNOCKED_OUT: "{who} is knocked out.",
        EventKind.WOKE: "{who} wakes.",
        EventKind.REVIVED: "{who} returns to life.",
        EventKind.BEYOND_HEALING: "{who} is dead, and beyond healing.",
        EventKind.LAST_STAND: "{name} keeps {who} up for one more round.",
    },
    Topic.CONDITION: {
        EventKind.CONDITION_BLOCKED: "{note} keeps {who} from being {name}.",
        EventKind.CONDITION_HARMLESS: "{who} is immune to the damage of {name}.",
        EventKind.ABILITY_EXPIRED: "{who}’s {name} wears off.",
        EventKind.TRANSFORMED: "{who} is transformed: {name}.",
        EventKind.CURED: "{who}’s transformation is cured.",
    },
    Topic.MOVE: {
        EventKind.STEPPED: "{who} steps.",
        EventKind.TELEPORTED: "{who} teleports.",
        EventKind.FELL: "{who} falls {number} square{s}.",
        EventKind.FELL_UNHURT: "{who} falls {number} square{s}, unhurt.|{note}",
    },
    Topic.TURN: {
        EventKind.ROUND_BEGAN: "Round {number}",
        EventKind.DELAYED: "{who} delays until after {other}.",
        EventKind.DEFERRED: "{who} defers.",
        EventKind.SCENE_ENDED: "The scene ends.",
        EventKind.SHORT_REST: "The party takes a short rest.|Already rested: {note}",
        EventKind.LONG_REST: "The party takes a long rest.",
    },
    Topic.ROLL: {
        EventKind.LUCK_ROSE: "Three natural 20s in a row: {who}’s Luck is {signed}.",
        EventKind.LUCK_FELL: "Three natural 1s in a row: {who}’s Luck is {signed}.",
        EventKind.PARTY_CHECKED: "{name}: {number} of {out_of} succeed.",
    },
    Topic.NOTE: {
        EventKind.ABILITY_TEXT: "{name}: {note}",
    },
    Topic.GM: {
        EventKind.JOINED: "{who} joins the fight.",
        EventKind.LEFT: "{who} leaves the fight.",
        EventKind.REORDERED: "The GM moves {who} in the order.",
        EventKind.ORDER_RESTORED: "The GM restores the natural order.",
        EventKind.RESET: "The GM resets the encounter.",
        EventKind.OTHER_FIGHT: (
            "{name} is still running, with {note} in it.|"
            "Their HP, conditions and cooldowns are the same in both."
        ),
        EventKind.XP_GAINED: "{who} gains {number} XP: {name}.",
        EventKind.XP_LOST: "{who} loses {number} XP: {name}.",
        EventKind.XP_SPENT: "{who} spends {number:,} XP on {name}.",
        EventKind.WAIVED: "The GM waives {note} for {who}’s {name}.",
        EventKind.WAIVER_ENDED: "The GM no longer waives {note} for {who}’s {name}.",
        EventKind.CONFIRMED: "The GM confirms for {who}: {note}",
        EventKind.UNCONFIRMED: "The GM takes back for {who}: {note}",
    },
}
