//! The choices that a character's features offer: increases, skills, options, feats and equipment.

use maud::{Markup, html};
use oddsmith_application::character::{Choices, Compendium, Profile, build_sheet};
use oddsmith_application::{Catalog, Error, Problem, Result, names};
use oddsmith_domain::character::{Ability, Category, Offer, OpenChoice};

use crate::web::controls::{Options, entries, group, in_words, with_chosen};
use crate::web::fields::Fields;

type List = fn(&mut Choices) -> &mut Vec<String>;

/// The key of each list of picks. Those that depend on others come first.
const LISTS: [(&str, List); 6] = [
    ("expertise", |choices| &mut choices.expertise),
    ("skills", |choices| &mut choices.skills),
    ("options", |choices| &mut choices.options),
    ("feats", |choices| &mut choices.feats),
    ("subclasses", |choices| &mut choices.subclasses),
    ("equipment", |choices| &mut choices.equipment),
];
/// Far more than a character of any level has. Each may cost a sheet, in search of a misfit.
const MOST_PICKS: usize = 200;

fn increase_key(ability: Ability) -> String {
    format!("raise.{}", ability.id())
}

/// Spells each choice as its control does, and gives each name of a list a field of its own.
pub(super) fn adopt(fields: &mut Fields, game: &Compendium) {
    spell_as_ids(fields, "species", &game.species);
    spell_as_ids(fields, "class", &game.classes);
    spell_as_ids(fields, "background", &game.backgrounds);
    spell_as_ids(fields, "skills", &game.skills);
    spell_as_ids(fields, "expertise", &game.skills);
    spell_as_ids(fields, "feats", &game.feats);
    spell_as_ids(fields, "subclasses", &game.subclasses);
    spell_as_ids(fields, "equipment", &game.equipment);
    fields
        .set_all("options", fields.names("options").iter().map(|name| names::key(name)).collect());
}

fn spell_as_ids<T>(fields: &mut Fields, key: &str, catalog: &Catalog<T>) {
    let mut names = fields.all(key);
    names.retain(|name| !name.trim().is_empty());
    // A name may itself hold a comma.
    if names.iter().any(|name| catalog.get(name).is_none()) {
        names = fields.names(key);
    }
    let id = |name: String| {
        let found = catalog.get(&name).and_then(|_| catalog.find_labelled(&name).ok());
        found.map_or(name.clone(), |(label, _)| label.id.clone())
    };
    fields.set_all(key, names.into_iter().map(id).collect());
}

pub(super) fn fill_in(fields: &mut Fields, choices: &Choices) {
    for (key, list) in LISTS {
        fields.set_all(key, std::mem::take(list(&mut choices.clone())));
    }
    for &ability in Ability::ALL {
        let points = choices.increases.iter().filter(|&&raised| raised == ability).count();
        if points > 0 {
            fields.set(&increase_key(ability), points.to_string());
        }
    }
}

pub(super) fn read(fields: &Fields, choices: &mut Choices) -> Result<()> {
    let mut count = 0;
    for (key, list) in LISTS {
        *list(choices) = fields.all(key);
        count += list(choices).len();
    }
    for &ability in Ability::ALL {
        let points: u8 = fields.number(&increase_key(ability))?.unwrap_or(0);
        choices.increases.extend(std::iter::repeat_n(ability, points.into()));
    }
    if count + choices.increases.len() > MOST_PICKS {
        return Err(Error::TooLarge(format!("a page takes {MOST_PICKS} picks for a character")));
    }
    Ok(())
}

/// A sheet without the picks that do not fit it.
pub(super) struct Built {
    pub(super) profile: Profile,
    /// Why any were left out.
    pub(super) misfits: Option<Error>,
}

/// A change of class or level may leave picks with no place. They stay ticked, to fit again if it is
/// changed back, and the sheet is shown without them.
pub(super) fn build(game: &Compendium, mut choices: Choices) -> Result<Built> {
    let faults = match build_sheet(game, &choices) {
        Ok(profile) => return Ok(Built { profile, misfits: None }),
        Err(error) => error.into_problems(),
    };
    let count = |choices: &Choices| {
        build_sheet(game, choices).err().map_or(0, |it| it.into_problems().len())
    };
    let mut fewest = faults.len();
    // Says whether the choices are any better for this change, and if so keeps it.
    let mut improves = |choices: &mut Choices, change: &dyn Fn(&mut Choices)| {
        let mut changed = choices.clone();
        change(&mut changed);
        let found = if fewest == 0 { 0 } else { count(&changed) };
        let is_better = found < fewest;
        if is_better {
            (*choices, fewest) = (changed, found);
        }
        is_better
    };
    for (_, list) in LISTS {
        for place in (0..list(&mut choices).len()).rev() {
            improves(&mut choices, &|choices| drop(list(choices).remove(place)));
        }
    }
    for &ability in Ability::ALL.iter().rev() {
        // Several points too many in one ability are one fault, so they go together.
        let points = choices.increases.iter().filter(|&&raised| raised == ability).count();
        (0..points).rev().find(|&kept| {
            improves(&mut choices, &|choices| {
                choices.increases.retain(|&raised| raised != ability);
                choices.increases.extend(std::iter::repeat_n(ability, kept));
            })
        });
    }
    let profile = build_sheet(game, &choices)?;
    let opening = Problem::new("the sheet leaves out the picks that do not fit; untick them");
    Ok(Built { profile, misfits: Some(Error::Invalid([vec![opening], faults].concat())) })
}

/// Without a sheet nothing is known to be on offer, and the picks so far are only carried.
pub(super) fn controls(fields: &Fields, game: &Compendium, profile: Option<&Profile>) -> Markup {
    let picker = Picker { fields, game, profile };
    html! {
        (picker.increases())
        (picker.subclasses())
        (picker.skills())
        (picker.expertise())
        (picker.options())
        (picker.feats())
        (picker.equipment())
    }
}

struct Picker<'a> {
    fields: &'a Fields,
    game: &'a Compendium,
    profile: Option<&'a Profile>,
}

/// One thing to tick.
struct Tick {
    value: String,
    label: String,
    is_open: bool,
}

impl Picker<'_> {
    /// The offers of one kind that have picks left.
    fn open(&self, kind: Offer) -> Vec<&OpenChoice> {
        let all = self.profile.iter().flat_map(|profile| &profile.sheet.open_choices);
        all.filter(|offer| offer.kind == kind).collect()
    }

    /// The offers of one kind as they are before any pick, which is what keeps every tick in its place.
    fn offers(&self, kind: Offer, clear: impl Fn(&mut Choices)) -> Vec<OpenChoice> {
        let Some(mut bare) = self.profile.cloned() else { return Vec::new() };
        clear(&mut bare.choices);
        let sheet = bare.at_level(self.game, bare.sheet.level).map_or(bare.sheet, |it| it.sheet);
        sheet.open_choices.into_iter().filter(|offer| offer.kind == kind).collect()
    }

    /// `Skills: 2 left to pick`. It stays on one line, so that the ticks under it do not move.
    fn legend(&self, title: &str, kind: Offer) -> String {
        match self.open(kind).iter().map(|offer| offer.count).sum::<u32>() {
            0 => title.to_owned(),
            left => format!("{title}: {left} left to pick"),
        }
    }

    /// The ticks, with any other pick so far. One that no offer has room for cannot be ticked.
    fn ticks(&self, key: &str, legend: &str, mut ticks: Vec<Tick>, names: &Options) -> Markup {
        let chosen = self.fields.all(key);
        for (value, label) in with_chosen(names.clone(), &chosen) {
            if chosen.contains(&value) && ticks.iter().all(|tick| tick.value != value) {
                ticks.push(Tick { value, label, is_open: false });
            }
        }
        html! {
            @if !ticks.is_empty() {
                fieldset.wide.group id={ "picks-" (key) } {
                    legend { (legend) }
                    @for Tick { value, label, is_open } in ticks {
                        @let is_chosen = chosen.contains(&value);
                        label.tick {
                            input type="checkbox" name=(key) value=(value) checked[is_chosen]
                                disabled[!is_chosen && !is_open];
                            (label)
                        }
                    }
                }
            }
        }
    }

    /// A tick for each entry that is `offered`.
    fn of_catalog<T>(
        &self,
        (key, legend): (&str, String),
        catalog: &Catalog<T>,
        offered: impl Fn(&str, &T) -> Option<bool>,
    ) -> Markup {
        let ticks = catalog.iter().filter_map(|(label, entry)| {
            let is_open = offered(&label.id, entry)?;
            Some(Tick { value: label.id.clone(), label: label.name.clone(), is_open })
        });
        self.ticks(key, &legend, ticks.collect(), &entries(catalog))
    }

    fn increases(&self) -> Markup {
        let offers = self.offers(Offer::Increase, |choices| choices.increases.clear());
        let open = self.open(Offer::Increase);
        let room = |offers: &mut dyn Iterator<Item = &OpenChoice>, ability: Ability| -> u32 {
            let for_it = offers.filter(|offer| offer.from.iter().any(|id| id == ability.id()));
            for_it.map(|offer| offer.count.min(offer.most)).sum()
        };
        let menu = |&ability: &Ability| {
            let key = increase_key(ability);
            let own: u32 = self.fields.text(&key).parse::<u8>().unwrap_or(0).into();
            let most = room(&mut offers.iter(), ability).max(own);
            let reached = own + room(&mut open.iter().copied(), ability);
            (most > 0).then(|| html! {
                label {
                    span { (ability.name()) }
                    select name=(key) {
                        option value="" { "+0" }
                        @for points in 1..=most {
                            option value=(points) selected[points == own] disabled[points > reached] {
                                "+" (points)
                            }
                        }
                    }
                }
            })
        };
        let menus: Vec<Markup> = Ability::ALL.iter().filter_map(menu).collect();
        html! {
            @if !menus.is_empty() {
                @let menus = html! { div.scores.wide { @for menu in menus { (menu) } } };
                (group(&self.legend("Increases", Offer::Increase), menus))
            }
        }
    }

    fn subclasses(&self) -> Markup {
        let offers = self.offers(Offer::Subclass, |choices| choices.subclasses.clear());
        let open = self.open(Offer::Subclass);
        let legend = self.legend("Subclass", Offer::Subclass);
        self.of_catalog(("subclasses", legend), &self.game.subclasses, |_, subclass| {
            let is_for_it = |offer: &OpenChoice| offer.from.contains(&subclass.class);
            offers.iter().any(is_for_it).then(|| open.iter().copied().any(is_for_it))
        })
    }

    fn is_trained(&self, skill: &str) -> bool {
        let mut lines = self.profile.iter().flat_map(|profile| &profile.sheet.skills);
        lines.any(|line| line.skill.id == skill && line.roll.proficient)
    }

    fn skills(&self) -> Markup {
        let offers = self.offers(Offer::Skill, |choices| {
            choices.skills.clear();
            choices.expertise.clear();
        });
        let open = self.open(Offer::Skill);
        let legend = self.legend("Skills", Offer::Skill);
        self.of_catalog(("skills", legend), &self.game.skills, |id, _| {
            let has_it = |it: &OpenChoice| it.from.is_empty() || it.from.iter().any(|of| of == id);
            // An earlier pick may move over to another offer, so any open one may make room.
            offers.iter().any(has_it).then(|| !open.is_empty() && !self.is_trained(id))
        })
    }

    fn expertise(&self) -> Markup {
        let is_offered = !self.offers(Offer::Expertise, |it| it.expertise.clear()).is_empty();
        let is_open = !self.open(Offer::Expertise).is_empty();
        let legend = self.legend("Expertise", Offer::Expertise);
        self.of_catalog(("expertise", legend), &self.game.skills, |id, _| {
            (is_offered && self.is_trained(id)).then_some(is_open)
        })
    }

    fn options(&self) -> Markup {
        let offers = self.offers(Offer::Option, |choices| choices.options.clear());
        let open = self.open(Offer::Option);
        let mut ticks: Vec<Tick> = Vec::new();
        for name in offers.iter().chain(open.iter().copied()).flat_map(|offer| &offer.from) {
            let value = names::key(name);
            if ticks.iter().all(|tick| tick.value != value) {
                let is_open = open.iter().any(|offer| offer.from.contains(name));
                ticks.push(Tick { value, label: name.clone(), is_open });
            }
        }
        self.ticks("options", &self.legend("Options", Offer::Option), ticks, &Vec::new())
    }

    /// A feat is on offer if the sheet can be made with it, as it may take the place of an increase.
    fn feats(&self) -> Markup {
        let fits = |change: &dyn Fn(&mut Choices)| {
            self.profile.is_some_and(|profile| {
                let mut choices = profile.choices.clone();
                change(&mut choices);
                build_sheet(self.game, &choices).is_ok()
            })
        };
        let has_increases = !self.offers(Offer::Increase, |it| it.increases.clear()).is_empty();
        let is_offered =
            has_increases || self.fields.has("feats") || !self.open(Offer::Feat).is_empty();
        let legend = self.legend("Feats, in place of increases", Offer::Feat);
        self.of_catalog(("feats", legend), &self.game.feats, |id, _| {
            is_offered.then(|| fits(&|choices| choices.feats.push(id.to_owned())))
        })
    }

    fn equipment(&self) -> Markup {
        let all = &self.game.equipment;
        let carried = self.fields.all("equipment").into_iter().map(|id| {
            let name = all.get(&id).map_or(id.clone(), |item| item.name.clone());
            (id, name)
        });
        let controls = html! {
            div.wide {
                @for (id, name) in carried {
                    label.tick { input type="checkbox" name="equipment" value=(id) checked; (name) }
                }
            }
            // Arrow keys pass through a menu's options, which must not add each one.
            label #more-equipment data-not-live {
                span { "More to carry" }
                select name="equipment" {
                    option value="" { "Choose…" }
                    @for &category in Category::ALL {
                        optgroup label=(in_words(category.id())) {
                            @for (label, _) in all.iter().filter(|(_, it)| it.category == category) {
                                option value=(label.id) { (label.name) }
                            }
                        }
                    }
                }
            }
            button.quiet { "Add it" }
        };
        group("Equipment", controls)
    }
}
