//! Which cards an effect gets at, and how nearly it was written for each.

use super::{Action, Card, CardType, Filter, Need, Place, Places, Purpose, Reach, Summoning};

/// How widely "one card gets at another" is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scope {
    /// As a duelist means "finds": it adds, Summons, Sets or places the card from the Deck, or
    /// from the Extra Deck by its name or archetype.
    Finds,
    /// It moves the card in any way from any of its player's places, as by sending it from the
    /// Deck, reviving it or taking it back.
    Reaches,
}

/// How an effect picks a card, the closest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Closeness {
    /// By its name.
    Name,
    /// By its archetype, or by a name that it mentions.
    Archetype,
    /// By its type, its attribute or its figures.
    Traits,
    /// As any card of its kind, or on a further condition that only the duel decides.
    Loose,
}

impl Card {
    /// How its closest effect gets at `other`, if any does.
    pub fn gets_at(&self, other: &Card, scope: Scope) -> Option<Closeness> {
        let reached = self.facts.reaches().filter_map(|reach| {
            let is_in_scope = match scope {
                Scope::Finds => reach.finds_where_it_starts(other),
                Scope::Reaches => may_be_in(other, reach.from),
            };
            let closeness = closeness(&reach.cards, other).filter(|_| is_in_scope)?;
            reach.can_act_on(other, self, closeness).then_some(closeness)
        });
        // A cost or a material that is taken from the Deck moves a card as well as an effect does.
        let needs = self.facts.abilities.iter().flat_map(|ability| &ability.needs);
        let spent = needs.filter(|need| {
            scope == Scope::Reaches
                && matches!(need.purpose, Purpose::Send | Purpose::Banish | Purpose::Material)
                && need.from.has(starting_place(other))
        });
        let closest = reached.chain(spent.filter_map(|need| closeness(&need.cards, other))).min();
        closest.filter(|_| !other.is(CardType::Token))
    }
}

impl Reach {
    fn finds_where_it_starts(&self, card: &Card) -> bool {
        !matches!(self.action, Action::Send | Action::Banish | Action::Stack)
            && self.from.has(starting_place(card))
            && (!card.is_extra() || self.cards.is_by_name())
    }

    /// Whether the rules let this action, of an effect of `source`, be done to `card`.
    fn can_act_on(&self, card: &Card, source: &Card, closeness: Closeness) -> bool {
        match self.action {
            // An Extra Deck monster is never in the hand or the Deck.
            Action::Add | Action::Stack => !card.is_extra(),
            Action::NormalSummon => card.is_monster() && !card.is_extra(),
            Action::FusionSummon => card.is(CardType::Fusion),
            Action::RitualSummon => card.is_monster() && card.is(CardType::Ritual),
            Action::MaterialSummon => card.is_extra() && !card.is(CardType::Fusion),
            Action::SpecialSummon if !card.is_monster() => false,
            Action::SpecialSummon if self.ignores_conditions => true,
            Action::SpecialSummon if card.facts.summoning == Summoning::NormalOnly => false,
            Action::SpecialSummon => {
                let has_own_way =
                    card.facts.summoning == Summoning::ItsOwnWay || card.is(CardType::Ritual);
                // If either card names the other, this effect is that way.
                !has_own_way
                    || closeness == Closeness::Name
                    || card.facts.mentions.contains(&source.name)
                    || card.is_extra() && closeness == Closeness::Archetype
                    || self.from.has(Place::Graveyard) && !self.from.has(starting_place(card))
            }
            _ => true,
        }
    }
}

fn starting_place(card: &Card) -> Place {
    if card.is_extra() { Place::Extra } else { Place::Deck }
}

fn may_be_in(card: &Card, places: Places) -> bool {
    places.iter().any(|place| match place {
        Place::Hand | Place::Deck | Place::DeckTop => !card.is_extra(),
        Place::Extra => card.is_extra() || card.is(CardType::Pendulum),
        Place::Field | Place::Graveyard | Place::Banished => true,
        Place::Opponent => false,
    })
}

fn closeness(filter: &Filter, card: &Card) -> Option<Closeness> {
    Some(match closest(&filter.needs, card)? {
        Closeness::Traits if filter.asks_more => Closeness::Loose,
        closeness => closeness,
    })
}

/// The closest of some needs, if the card meets them all.
fn closest(needs: &[Need], card: &Card) -> Option<Closeness> {
    needs.iter().try_fold(Closeness::Loose, |so_far, need| {
        let closeness = match need {
            Need::AnyOf(options) => options.iter().filter_map(|all| closest(all, card)).min()?,
            _ if !need.met_by(card) => return None,
            Need::Name(_) => Closeness::Name,
            Need::Kind(_) | Need::Not(_) | Need::Except(_) => Closeness::Loose,
            _ if need.is_by_name() => Closeness::Archetype,
            _ => Closeness::Traits,
        };
        Some(so_far.min(closeness))
    })
}
