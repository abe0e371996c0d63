"""Events in words: a sentence that players may be shown, and details for the GM alone."""

from collections.abc import Iterable, Iterator
from itertools import chain

from tdgs_desktop.rules.core.dice import parse_dice
from tdgs_desktop.rules.core.resolution import CRITICAL_NAMES, CheckResult
from tdgs_desktop.rules.core.squares import squares_text
from tdgs_desktop.rules.core.sums import signed
from tdgs_desktop.rules.model import events as ev
from tdgs_desktop.rules.model.damage import Amounts
from tdgs_desktop.rules.model.events import Topic
from tdgs_desktop.rules.model.outcomes import Forcing
from tdgs_desktop.rules.model.payload import parts_text, uncounted_text
from tdgs_desktop.rules.sheet.status import described
from tdgs_desktop.rules.views.labels import FLAG_LABELS
from tdgs_desktop.rules.views.log_sentences import SENTENCES

Words = tuple[Topic, str, Iterable[str]]

_SIMPLE = {kind: (topic, words) for topic, each in SENTENCES.items() for kind, words in each.items()}
_FORCED = {Forcing.PUSH: "pushed", Forcing.PULL: "pulled", Forcing.SLIDE: "slid"}


def topic_of(event: ev.Event) -> Topic:
    return _words(event)[0]


def text_of(event: ev.Event) -> str:
    """The sentence, which players may be shown."""
    return _words(event)[1]


def details_of(event: ev.Event) -> tuple[str, ...]:
    """The sums and exact HP behind it, which are for the GM alone."""
    return tuple(filter(None, _words(event)[2]))


def _words(event: ev.Event) -> Words:
    if words := _of_general(event) or _of_roll(event) or _of_health(event) or _of_movement(event):
        return words
    raise TypeError(f"{type(event).__name__} has no wording.")


def _of_general(event: ev.Event) -> Words | None:
    match event:
        case ev.TextEvent(text, details, topic):
            return topic, text, details
        case ev.SimpleEvent(kind, who, other, number=number):
            topic, sentence = _SIMPLE[kind]
            fields = vars(event) | {"who": who and who.name, "other": other and other.name}
            fields |= {
                "signed": signed(number),
                "s": "s" * (number != 1),
                "times": f" ×{number}" * (number > 1),
            }
            text, *notes = (each.format_map(fields) for each in sentence.split("|"))
            return topic, text, notes if event.note else ()
        case ev.Overruled(reasons):
            return Topic.GM, "The GM allows it anyway.", reasons
        case ev.FlagChanged(names, flag, value):
            what = (
                f"with the {value}"
                if flag == "side"
                else FLAG_LABELS[flag][0].lower() + FLAG_LABELS[flag][1:]
            )
            return Topic.GM, f"{', '.join(names)}: {'now' if value else 'no longer'} {what}.", ()
        case ev.LootTaken(who, things):
            return Topic.GM, f"{who.name} takes {', '.join(f'{x} ×{n}' for x, n in things.items())}.", ()
        case ev.TakenBack(earlier):
            return Topic.GM, f"Taken back: {text_of(earlier)}", ()
    return None


def _of_roll(event: ev.Event) -> Words | None:
    match event:
        case ev.CheckRolled(who, name, result):
            return Topic.ROLL, f"{name}: {who.name} {_outcome(result)}.", _working(result)
        case ev.ActionRolled(roller, name, target, result, attack):
            subject = (f"{roller.name}, " if roller else "") + name + (f" at {target.name}" if target else "")
            outcome = _outcome(result, "hits", "misses") if attack else _outcome(result)
            return Topic.ACTION, f"{subject}: {outcome}.", _working(result)
        case ev.RollCorrected(roll, bonus):
            text = f"Corrected by {signed(bonus)}: {text_of(roll)}"
            alone = roll.result.success and not (isinstance(roll, ev.ActionRolled) and roll.missed)
            return (
                Topic.GM,
                text,
                (*details_of(roll), "What followed the roll stands until it is taken back" * alone),
            )
        case ev.HideRolled(who, result, observers):
            partly = any(result.face >= needed for _, needed in observers)
            outcome = _outcome(result, "is hidden", "is hidden from some" if partly else "is seen")
            each = (
                f"{x} {'does not see' if result.face >= n else 'sees'} (needed {n}+)" for x, n in observers
            )
            return Topic.ACTION, f"Hide: {who.name} {outcome}.", (*_working(result), *each)
        case ev.ContestRolled(name, first, second, results, first_wins, tie_break):
            winner, loser = (first, second) if first_wins else (second, first)
            rolls = [
                f"{side.name}: {roll.face} {signed(roll.check.advantage)} ({roll.check.working[0]})"
                for side, roll in zip((first, second), results, strict=True)
            ]
            tie = tie_break and f"A tie, broken by {tie_break}"
            return Topic.ROLL, f"{name}: {winner.name} beats {loser.name}.", (*rolls, tie)
        case ev.InitiativeRolled(totals):
            return Topic.ROLL, "Initiative is rolled.", (f"{x}: {dice} = {n}" for x, dice, n in totals)
        case ev.DiceRolled(dice, faces):
            shown = f"Dice: {', '.join(str(abs(face)) for face in faces)}" if faces else ""
            return Topic.ROLL, f"The GM rolls {dice}: {sum(faces) + dice.flat}.", [shown]
        case ev.TableRolled(name, text, table_rolls):
            return Topic.ROLL, f"{name}: {text}", (f"{x}: {dice} = {n}" for x, dice, n in table_rolls)
        case ev.DamageRolled(_, damage):
            return Topic.ROLL, f"Damage before armour: {_amounts(damage.scaled)}.", [parts_text(damage.parts)]
    return None


def _of_health(event: ev.Event) -> Words | None:
    match event:
        case ev.DamageTaken(who, before, after, _, result, _, cause):
            text = f"{who.name} takes {result.lost} damage" + (cause and f" from {cause}")
            text += f" and absorbs {result.healed}." if result.healed else "."
            return Topic.HARM, text, chain(_damage_working(event), [f"HP {before} to {after}"])
        case ev.Healed(who, before, after, cause, share, most):
            text = f"{who.name} regains {after - before} HP{cause and f' from {cause}'}."
            return Topic.HARM, text, (f"{share}% of {most}", f"HP {before} to {after}")
        case ev.HpSet(who, before, after):
            text = (
                f"The GM {'raises' if after > before else 'lowers'} {who.name}’s HP by {abs(after - before)}."
            )
            return Topic.GM, text, [f"HP {before} to {after}"]
        case ev.ConditionChanged(who, name, active, stacks):
            return Topic.CONDITION, f"{who.name} is {'now ' * (stacks < 0)}{described(name, active)}.", ()
        case ev.ConditionsEnded(who, names):
            return Topic.CONDITION, f"{who.name} is no longer {', '.join(names)}.", ()
        case ev.ConcentrationEnded(who, names):
            return Topic.CONDITION, f"{who.name} stops concentrating on {', '.join(names)}.", ()
        case ev.AbilityLent(who, name, duration):
            return Topic.CONDITION, f"{who.name} has {name} ({duration}).", ()
    return None


def _of_movement(event: ev.Event) -> Words | None:
    match event:
        case ev.Moved(who, route, cost):
            costlier = f"The ground makes it cost {cost}" * (cost != len(route))
            return Topic.MOVE, f"{who.name} moves {squares_text(len(route))}.", [costlier]
        case ev.Forced(who, how, squares, larger):
            unmoved = "is too large" if larger > 1 else "has no room"
            text = (
                f"is {_FORCED[how]} {squares_text(squares)}" if squares else f"{unmoved} to be {_FORCED[how]}"
            )
            return Topic.MOVE, f"{who.name} {text}.", ["Halved, for it is one size larger" * (larger == 1)]
        case ev.Scattered(_, name, margin, face, direction, squares, stopped_by):
            where = f"{squares_text(max(1, squares))} {direction.word}"
            if not name:
                text = f"The stray shot strikes {stopped_by or 'the ground'}, {where}."
            elif squares:
                text = f"The {name} lands {where}{', stopped short' * (squares < margin)}."
            else:
                text = f"The {name} drops at the target’s feet."
            return Topic.ACTION, text, [f"Missed by {margin}; the scatter die shows {face}"]
        case ev.RolledOn(_, name, dice, rolled, squares):
            far = f"on {squares_text(squares)}" if squares else "no farther"
            return Topic.ACTION, f"The {name} rolls {far}.", [f"{dice} = {rolled}"]
        case ev.StrayShotHit(who, margin, face, near):
            faces = ", ".join(f"{number} {name}" for number, name in enumerate(near, 1))
            picked = f"; d{len(near)} shows {face} ({faces})" * (len(near) > 1)
            return Topic.ACTION, f"The stray shot hits {who.name}.", [f"Missed by {margin}{picked}"]
    return None


def _outcome(result: CheckResult, good: str = "succeeds", bad: str = "fails") -> str:
    """`rolls 20 and hits (major critical)`"""
    text = f"rolls {'1, then ' * result.rerolled}{result.face} and {good if result.success else bad}"
    if result.pips:
        text += f" ({CRITICAL_NAMES[result.pips - 1]} {'critical' if result.critical else 'fumble'})"
    return text


def _working(result: CheckResult) -> Iterator[str]:
    first, *rest = result.check.working
    yield from (f"Needed {result.check.needed}+: {first}", *rest)


def _amounts(amounts: Amounts) -> str:
    return " + ".join(f"{amount} {kind}".strip() for kind, amount in amounts.items())


def _damage_working(event: ev.DamageTaken) -> Iterator[str]:
    roll, result = event.roll, event.result
    if roll.parts:
        total, dice = sum(roll.amounts.values()), [parse_dice(x.amount) for x in roll.parts if not x.why_not]
        flat = sum(each.flat for each in dice)
        typed = f" (the dice show {total - flat})" if flat and total and any(x.dice for x in dice) else ""
        yield f"{parts_text(roll.parts)} = {total}{typed}"
        yield from uncounted_text(roll.parts)
    elif not event.cause:
        yield f"The GM deals {_amounts(roll.amounts)}"
    if roll.left_in_shot is not None:
        yield f"{roll.left_in_shot} was left in the shot"
    if roll.percent != 100:
        yield "Half on a miss" if roll.percent < 100 else f"Critical +{roll.percent - 100}%"
    yield from (f"{each.source} takes {each.taken}, and has {each.left} left" for each in result.drains)
    for kind, amount, deflected, guarded, absorbed, resisted, taken in result.reductions:
        steps = (
            (deflected, f"deflection {deflected}%"),
            (guarded, f"guard {guarded}%"),
            (absorbed, f"{absorbed}% absorbed"),
            (resisted > 0, "immune" if resisted == 100 else f"resistance {resisted}%"),
            (resisted < 0, f"vulnerability {-resisted}%"),
        )
        yield f"{_amounts({kind: amount})}: {', '.join(words for on, words in steps if on)} leaves {taken}"
    yield "A hit always costs at least 1" * result.minimum
    yield f"Deflection drops by {event.wear} for the scene" * bool(event.wear)
