//! Each use case, by clicking in headless Chromium. These need `chromium` and `chromedriver`.

mod account;
mod designer;
mod driver;
mod editor;
mod stale;
mod workbench;
