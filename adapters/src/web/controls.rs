//! Labelled controls that show what was typed.

use maud::{Markup, Render, html};
use oddsmith_application::Catalog;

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
        let list = format!("{key}-list");
        html! {
            label {
                span { (label) }
                input name=(key) value=[self.raw(key)] list=(list)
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

    pub(super) fn select(&self, key: &str, label: &str, options: &Options) -> Markup {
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
        html! {
            details.wide open[keys.iter().any(|key| self.has(key))] {
                summary { (summary) }
                div.controls { (controls) }
            }
        }
    }

    /// Carries fields that this form has no control for.
    pub(super) fn hidden(&self, keys: &[&str]) -> Markup {
        html! { @for key in keys { @if let Some(value) = self.get(key) { (hidden(key, value)) } } }
    }

    /// Carries every field but the form's own.
    pub(super) fn hidden_but(&self, own: &[&str]) -> Markup {
        html! {
            @for (key, value) in &self.pairs {
                @if !own.contains(&key.as_str()) { (hidden(key, value)) }
            }
        }
    }
}

pub(super) fn hidden(key: &str, value: impl Render) -> Markup {
    html! { input type="hidden" name=(key) value=(value); }
}

pub(super) fn file(key: &str, label: &str, several: bool) -> Markup {
    html! { label.wide { span { (label) } input type="file" name=(key) multiple[several]; } }
}
