//! Each use case, by clicking in headless Chromium. These need `chromium` and `chromedriver`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use fantoccini::elements::Element;
use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::json;

use crate::web_client::{PASSWORD, Site, between};

struct Browser {
    client: Client,
    site: Site,
}

struct Driver(Child);

impl Drop for Driver {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

fn walk(steps: impl AsyncFnOnce(&Browser)) {
    let mut driver = Driver(
        Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn().unwrap(),
    );
    let mut lines = BufReader::new(driver.0.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
    let started = lines.find(|line| line.contains("started successfully")).unwrap();
    let address = format!("http://127.0.0.1:{}", between(&started, "on port ", "."));
    // Chromium's sandbox cannot start as root or in most containers. It only sees our own pages.
    let flags = "--headless --no-sandbox --disable-gpu --disable-dev-shm-usage \
        --window-size=1400,1000 --no-proxy-server --disable-background-networking \
        --disable-component-update";
    let options = json!({"goog:chromeOptions": {"args": flags.split(' ').collect::<Vec<_>>()}});
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let mut builder = ClientBuilder::new(HttpConnector::new());
    let client = runtime
        .block_on(builder.capabilities(options.as_object().unwrap().clone()).connect(&address))
        .unwrap();
    let browser = Browser { client, site: Site::start("") };
    let walked = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        runtime.block_on(steps(&browser))
    }));
    runtime.block_on(browser.client.close()).unwrap();
    walked.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
}

impl Browser {
    async fn open(&self, path: &str) {
        self.client.goto(&format!("{}{path}", self.site.url)).await.unwrap();
    }

    async fn find(&self, locator: Locator<'_>) -> Element {
        self.client
            .wait()
            .for_element(locator)
            .await
            .unwrap_or_else(|error| panic!("{locator:?}: {error}"))
    }

    async fn control(&self, name: &str) -> Element {
        self.find(Locator::Css(&format!("[name='{name}']:not([type=hidden])"))).await
    }

    async fn fill(&self, fields: &[(&str, &str)]) {
        for (name, text) in fields {
            let control = self.control(name).await;
            match (
                control.tag_name().await.unwrap().as_str(),
                control.attr("type").await.unwrap().as_deref(),
            ) {
                ("select", _) => control.select_by_value(text).await.unwrap(),
                (_, Some("checkbox")) => self
                    .find(Locator::Css(&format!("[name='{name}'][value='{text}']")))
                    .await
                    .click()
                    .await
                    .unwrap(),
                (_, Some("file")) => {
                    let path = self.site.folder.path().join(format!("{name}.txt"));
                    std::fs::write(&path, text).unwrap();
                    control.send_keys(path.to_str().unwrap()).await.unwrap();
                }
                _ => {
                    control.clear().await.unwrap();
                    control.send_keys(text).await.unwrap();
                }
            }
        }
    }

    /// Clicks what a user would call `label`, and again if a live update replaced it meanwhile.
    async fn click(&self, label: &str) {
        let path = format!(
            "//*[self::a or self::button or self::summary]\
             [normalize-space()='{label}' or @aria-label='{label}' or strong='{label}']"
        );
        while let Err(error) = self.find(Locator::XPath(&path)).await.click().await {
            assert!(error.is_stale_element_reference(), "{label}: {error}");
        }
    }

    async fn confirm(&self, label: &str) {
        self.click(label).await;
        self.client.accept_alert().await.unwrap();
    }

    async fn sees(&self, text: &str) {
        let mut shown = json!(null);
        for _ in 0..600 {
            shown = self
                .client
                .execute(
                    "return document.body.ariaBusy == 'true' ? '' : document.body.innerText",
                    vec![],
                )
                .await
                .unwrap_or_default();
            if shown.as_str().is_some_and(|shown| shown.contains(text)) {
                return;
            }
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
        panic!("no \"{text}\" in {shown}");
    }

    /// The page fits a phone, with no sideways scrolling.
    async fn fits(&self, name: &str) {
        for width in [390, 1400] {
            self.client.set_window_size(width, 1000).await.unwrap();
            let overflow = self
                .client
                .execute("return document.documentElement.scrollWidth - innerWidth", vec![])
                .await
                .unwrap();
            assert!(overflow.as_i64().unwrap() <= 0, "{name} is {overflow} px too wide at {width}");
        }
    }

    async fn sign_up(&self) {
        self.open("/").await;
        self.click("Log in").await;
        self.fill(&[("name", "duelist"), ("password", PASSWORD)]).await;
        self.click("Create an account").await;
        self.sees("Welcome, duelist").await;
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_player_signs_up_searches_and_logs_out_and_in() {
    walk(async |page| {
        page.sign_up().await;
        page.click("Cards").await;
        page.click("Next").await;
        page.sees("page 2 of").await;
        page.fits("cards").await;
        page.click("Criteria").await;
        page.fill(&[("attribute", "light"), ("q", "effect veil")]).await;
        page.sees("1 card").await;
        page.click("Effect Veiler").await;
        page.sees("hand trap").await;
        page.sees("97268402").await;
        page.fits("card").await;
        page.click("Log out").await;
        page.click("Log in").await;
        page.fill(&[("name", "duelist"), ("password", "not the password")]).await;
        page.control("password").await.send_keys("\u{e007}").await.unwrap();
        page.sees("is wrong").await;
        page.fill(&[("password", &format!("{PASSWORD}\u{e007}"))]).await;
        page.sees("Welcome, duelist").await;
    });
}

#[test]
#[ignore = "needs Chromium"]
fn a_player_builds_clears_imports_and_deletes_a_deck() {
    walk(async |page| {
        page.sign_up().await;
        page.click("Decks").await;
        page.sees("You have no deck yet").await;
        page.fill(&[("name", "Dragons")]).await;
        page.click("Create the deck").await;
        for (typed, card, after) in [
            ("effect veil", "Effect Veiler", "Main Deck: 3"),
            ("monster rebo", "Monster Reborn", "Main Deck: 6"),
        ] {
            page.fill(&[("q", typed)]).await;
            page.sees(card).await;
            for _ in 0..3 {
                page.click(&format!("Add {card}")).await;
            }
            page.sees(after).await;
        }
        page.click("One more Effect Veiler").await;
        page.find(Locator::Css("#toast .alert")).await;
        page.click("Build a condition").await;
        page.fill(&[("called", "Full set"), ("count1", "3"), ("subject1", "card:97268402")]).await;
        page.click("Save the condition").await;
        // Five of six cards hold all three unless one of them is the card left out.
        page.sees("Full set\t\t50").await;
        page.click("Draw a sample hand").await;
        page.sees("Full set: ").await;
        page.fits("editor").await;
        page.click("One fewer Effect Veiler").await;
        page.sees("Main Deck: 5").await;
        page.click("Remove every Monster Reborn").await;
        page.sees("Main Deck: 2").await;
        page.confirm("Clear").await;
        page.sees("This deck is empty").await;
        page.confirm("Delete").await;
        page.sees("You have no deck yet").await;
        page.fill(&[("file", "#main\n89631139\n89631139\n#extra\n!side\n97268402\n")]).await;
        page.click("Import the deck").await;
        page.sees("Side Deck: 1").await;
        let exported = "fetch(document.querySelector('[href*=export]').href).then(r => r.text()).then(arguments[0])";
        assert!(
            page.client
                .execute_async(exported, vec![])
                .await
                .unwrap()
                .as_str()
                .unwrap()
                .contains("89631139\n89631139\n")
        );
    });
}

#[test]
#[ignore = "needs Chromium"]
fn a_player_sides_compares_and_fills_in_a_sheet() {
    walk(async |page| {
        page.sign_up().await;
        page.click("Decks").await;
        page.fill(&[("list", "3 Dark Hole\n3 Sangan\nSide Deck\n3 Waboku")]).await;
        page.click("Import the deck").await;
        page.click("Move one Waboku to the Main Deck").await;
        page.sees("Main Deck: 7").await;
        page.click("Siding plans").await;
        page.fill(&[("name", "Stall"), ("out-53129443", "2"), ("in-12607053", "2")]).await;
        page.click("Save the plan").await;
        page.sees("a card sided in").await;
        page.fits("plans").await;
        page.click("Back to the deck").await;
        page.click("Compare").await;
        page.fill(&[("list", "3 Dark Hole\n3 Waboku")]).await;
        page.click("Compare").await;
        page.sees("with 4 in common").await;
        page.fits("compare").await;
        page.click("Back to the deck").await;
        page.click("Tournament sheet").await;
        page.fill(&[("player", "Yugi Muto")]).await;
        page.sees("Yugi Muto").await;
        page.fits("sheet").await;
    });
}

#[test]
#[ignore = "needs Chromium"]
fn each_generator_saves_the_deck_that_it_previewed() {
    walk(async |page| {
        page.sign_up().await;
        for choices in [
            &[("method", "random")][..],
            &[("method", "effects"), ("effect", "destroy"), ("effect", "search")],
            &[("method", "strategy"), ("strategy", "control")],
        ] {
            page.open("/generate").await;
            page.fill(choices).await;
            page.click("Preview").await;
            page.sees("Not saved").await;
            page.fits("generate").await;
            let names = async |cells: &str| {
                let texts = "return [...document.querySelectorAll(arguments[0])]\
                    .map(cell => cell.textContent).sort()";
                page.client.execute(texts, vec![json!(cells)]).await.unwrap()
            };
            let previewed = names("#results td:nth-child(2)").await;
            page.click("Save this deck").await;
            page.sees("This deck is legal").await;
            assert_eq!(names("#deck .rows a").await, previewed);
        }
        page.click("Build a condition").await;
        page.fill(&[("subject1", "role:starter"), ("subject2", "role:hand_trap")]).await;
        page.click("Save the condition").await;
        page.click("Optimize").await;
        page.find(Locator::Css("#results .report table")).await;
        page.fits("optimize").await;
    });
}

#[test]
#[ignore = "needs Chromium"]
fn an_administrator_keeps_cards_and_strategies() {
    walk(async |page| {
        page.open(&page.site.invitation).await;
        page.fill(&[("password", PASSWORD)]).await;
        page.click("Set the password").await;
        let count = async || {
            page.find(Locator::Id("count-cards"))
                .await
                .text()
                .await
                .unwrap()
                .parse::<u32>()
                .unwrap()
        };
        let before = count().await;
        page.find(Locator::Css("tr.trap svg.bar")).await;
        page.fits("home").await;
        page.click("Add a card").await;
        page.fill(&[("name", "Small Gift"), ("kind", "spell"), ("text", "Draw 1 card.")]).await;
        page.fits("card form").await;
        page.click("Save the card").await;
        page.sees("“Draw 1 card").await;
        page.click("Edit").await;
        page.fill(&[("name", "Large Gift"), ("type", "quick-play")]).await;
        page.click("Save the card").await;
        page.sees("[Quick-Play Spell]").await;
        page.confirm("Remove").await;
        page.click("Import").await;
        page.fill(&[(
            "cards",
            "id,name,type,desc,race\n1234,Uploaded,Trap Card,Draw 1 card.,Normal\n",
        )])
        .await;
        page.click("Import the cards").await;
        page.find(Locator::Css("[role=status]")).await;
        page.fill(&[("banlists", "!Club list\n1234 0\n")]).await;
        page.click("Import the banlists").await;
        page.sees("Club list").await;
        page.open("/").await;
        assert_eq!(count().await, before + 1);

        page.click("Create a strategy").await;
        page.fill(&[
            ("code", "control"),
            ("name", "Rush"),
            ("starter", "50"),
            ("extender", "30"),
            ("hand_trap", "20"),
            ("effect", "search"),
            ("effect", "draw"),
        ])
        .await;
        page.click("Create the strategy").await;
        page.sees("is already that of").await;
        page.fill(&[("code", "rush")]).await;
        page.click("Create the strategy").await;
        page.fill(&[("parent", "search"), ("child", "draw"), ("weight", "7")]).await;
        page.click("Set the combo").await;
        page.sees("Search → Draw").await;
        page.find(Locator::Css("svg.graph path")).await;
        page.fits("strategy").await;
    });
}

#[test]
#[ignore = "needs Chromium"]
fn a_visitor_uses_the_workbench() {
    walk(async |page| {
        page.open("/").await;
        for tool in ["Attack", "Duel", "Balance", "Dice", "Check", "Strike", "Timeline"] {
            page.open("/").await;
            page.click(tool).await;
            page.find(Locator::Css("#results svg, #results .heat")).await;
            page.fits(tool).await;
        }
        page.click("Dice").await;
        page.fill(&[("dice", "1d8")]).await;
        page.sees("12.5").await;
        assert_eq!(page.client.current_url().await.unwrap().query(), Some("dice=1d8"));
        page.click("Character").await;
        page.click("Stealth").await;
        page.sees("Link to this roll").await;
        page.fits("character").await;
        page.fill(&[("equipment", "rapier")]).await;
        page.sees("equipment = [\"rapier\"]").await;
        page.click("Roll a round of attacks").await;
        page.sees("Scout: Rapier against AC 15").await;
        page.click("Tune").await;
        page.sees("Break points of power").await;
        page.fits("tune").await;
        page.fill(&[("goal", "win"), ("vary", "second.hp")]).await;
        page.sees("lets the first fighter win").await;
        page.click("Balance").await;
        page.click("Your own formula").await;
        page.fill(&[
            ("weapons-file", "name;might\nOar;30\nPin;15\n"),
            ("armors", "name,hide\nFur,5"),
            (
                "formula",
                "formula = 'hp_lost = might - hide'\n[weapon]\nmight = 0\n[armor]\nhide = 0",
            ),
        ])
        .await;
        page.click("Draw the heat map").await;
        page.sees("Oar").await;
        page.click("Link to this heat map").await;
        page.sees("Pin").await;
    });
}
