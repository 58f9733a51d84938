//! Labelled controls that show what was typed.

use maud::{Markup, Render, html};
use oddsmith_application::Catalog;

pub(super) use super::advice::in_words;
use super::fields::Fields;
use crate::terms::titled;

/// The value and the label of each thing to choose from.
pub(super) type Options = Vec<(String, String)>;

pub(super) fn options(pairs: &[(&str, &str)]) -> Options {
    pairs.iter().map(|&(value, label)| (value.to_owned(), label.to_owned())).collect()
}

pub(super) fn terms<T: Copy>(all: &[T], id: fn(T) -> &'static str) -> Options {
    all.iter().map(|&term| (id(term).to_owned(), titled(id(term)))).collect()
}

pub(super) fn entries<T>(catalog: &Catalog<T>) -> Options {
    catalog.iter().map(|(label, _)| (label.id.clone(), label.name.clone())).collect()
}

/// The options, after one that chooses nothing.
pub(super) fn or_none(label: &str, options: Options) -> Options {
    [(String::new(), label.to_owned())].into_iter().chain(options).collect()
}

/// The options, and then each chosen value that they lack.
pub(super) fn with_chosen(
    mut options: Options,
    chosen: impl IntoIterator<Item: AsRef<str>>,
) -> Options {
    for value in chosen {
        let value = value.as_ref();
        if options.iter().all(|(known, _)| known != value) {
            options.push((value.to_owned(), value.to_owned()));
        }
    }
    options
}

/// Options whose labels are their values.
pub(super) fn plain(values: impl IntoIterator<Item: Into<String>>) -> Options {
    values.into_iter().map(Into::into).map(|value: String| (value.clone(), value)).collect()
}

/// A fold, which starts open if there is something in it to see.
pub(super) fn fold(summary: &str, is_open: bool, controls: Markup) -> Markup {
    html! { details.wide open[is_open] { summary { (summary) } div.controls { (controls) } } }
}

/// Controls that belong together.
pub(super) fn group(legend: &str, controls: Markup) -> Markup {
    html! { fieldset.wide.group { legend { (legend) } div.controls { (controls) } } }
}

impl Fields {
    pub(super) fn input(&self, key: &str, label: &str, example: &str) -> Markup {
        html! {
            label {
                span { (label) }
                input name=(key) value=[self.raw(key)] placeholder=(example)
                    autocomplete="off" autocapitalize="off" spellcheck="false";
            }
        }
    }

    /// A short box for a number.
    pub(super) fn figure(&self, key: &str, label: &str, example: &str) -> Markup {
        html! {
            label.short {
                span { (label) }
                input name=(key) value=[self.raw(key)] placeholder=(example)
                    inputmode="numeric" autocomplete="off";
            }
        }
    }

    /// Free text, with suggestions.
    pub(super) fn suggest(&self, key: &str, label: &str, options: &Options) -> Markup {
        self.suggest_with_example(key, label, "", options)
    }

    pub(super) fn suggest_with_example(
        &self,
        key: &str,
        label: &str,
        example: &str,
        options: &Options,
    ) -> Markup {
        let list = format!("{key}-list");
        html! {
            label {
                span { (label) }
                input name=(key) value=[self.raw(key)] list=(list) placeholder=(example)
                    autocomplete="off" autocapitalize="off" spellcheck="false";
            }
            datalist id=(list) {
                @for (value, label) in options { option value=(value) { (label) } }
            }
        }
    }

    pub(super) fn area(&self, key: &str, label: &str, rows: u32, example: &str) -> Markup {
        html! {
            label.wide {
                span { (label) }
                textarea name=(key) rows=(rows) placeholder=(example) spellcheck="false" {
                    // A browser drops a first line break, which must not be the text's own.
                    "\n" (self.raw(key).unwrap_or_default())
                }
            }
        }
    }

    /// A menu. A value that it does not offer is added to it, and so is never lost.
    pub(super) fn select(&self, key: &str, label: &str, options: &Options) -> Markup {
        let options = &with_chosen(options.clone(), self.get(key));
        html! {
            label {
                span { (label) }
                select name=(key) {
                    @for (value, label) in options {
                        option value=(value) selected[self.text(key) == value] { (label) }
                    }
                }
            }
        }
    }

    pub(super) fn tick(&self, key: &str, label: &str) -> Markup {
        html! { label.tick { input type="checkbox" name=(key) checked[self.has(key)]; (label) } }
    }

    pub(super) fn ticks(&self, key: &str, legend: &str, options: &Options) -> Markup {
        let chosen = self.all(key);
        html! {
            fieldset.wide {
                legend { (legend) }
                @for (value, label) in options {
                    label.tick {
                        input type="checkbox" name=(key) value=(value)
                            checked[chosen.contains(value)];
                        (label)
                    }
                }
            }
        }
    }

    /// Controls that are folded away until one of `keys` is filled in.
    pub(super) fn folded(&self, summary: &str, keys: &[&str], controls: Markup) -> Markup {
        fold(summary, keys.iter().any(|key| self.has(key)), controls)
    }

    /// A box for a field that has no control of its own here, shown only while it holds something.
    pub(super) fn leftover(&self, key: &str, label: &str) -> Markup {
        html! { @if self.has(key) { (self.input(key, label, "")) } }
    }

    /// Carries fields that this form has no control for.
    pub(super) fn hidden(&self, keys: &[&str]) -> Markup {
        html! { @for key in keys { @if let Some(value) = self.get(key) { (hidden(key, value)) } } }
    }

    /// Carries every field but the form's own.
    pub(super) fn hidden_but(&self, own: &[&str]) -> Markup {
        self.hidden_if(|key| !own.contains(&key))
    }

    pub(super) fn hidden_if(&self, is_carried: impl Fn(&str) -> bool) -> Markup {
        html! { @for (key, value) in &self.pairs { @if is_carried(key) { (hidden(key, value)) } } }
    }
}

pub(super) fn hidden(key: &str, value: impl Render) -> Markup {
    html! { input type="hidden" name=(key) value=(value); }
}

pub(super) fn file(key: &str, label: &str, several: bool) -> Markup {
    html! { label.wide { span { (label) } input type="file" name=(key) multiple[several]; } }
}
