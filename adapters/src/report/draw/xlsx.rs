//! A workbook for Excel, in which numbers are numbers and users' text stays text.

use std::collections::HashSet;
use std::io::{self, Write};

use oddsmith_application::Wording;
use rust_xlsxwriter::{
    ConditionalFormat2ColorScale, DocProperties, ExcelDateTime, Format, FormatBorder, Workbook,
    Worksheet, XlsxError,
};
use serde_json::Value;

use crate::oversight::{self, Work};
use crate::printable::printable_but;
use crate::report::model::{Contents, Sheet};

/// Excel's own limits.
const MAX_ROWS: usize = 1_048_576;
const MAX_COLUMNS: usize = 16_384;
const MAX_CELL_LETTERS: usize = 32_767;
const MAX_NAME_LETTERS: usize = 31;
/// A spreadsheet keeps 15 digits, so a longer whole number is written as text.
const LARGEST_WHOLE: u64 = 999_999_999_999_999;
/// A workbook is made whole in memory, where a cell takes over a hundred bytes.
const MAX_CELLS: usize = 5_000_000;
/// The widths of columns, in letters.
const NARROWEST: usize = 8;
const WIDEST: usize = 50;
/// About as wide as a spreadsheet shows a number that is not whole.
const DECIMAL_WIDTH: usize = 10;
/// Room for the button of the filter in a header.
const PADDING: usize = 3;
/// The ends of the colour scale. Both leave black text readable, and neither means "good".
const LOW_COLOR: u32 = 0xFF_FF_FF;
const HIGH_COLOR: u32 = 0x6B_AE_D6;

/// Writes the sheets that lead, the main one, and then the rest.
pub(crate) fn write(contents: &Contents<'_>, _: Wording, out: &mut dyn Write) -> io::Result<()> {
    let Some(main) = &contents.sheet else {
        return Err(io::Error::other("this result has no table"));
    };
    let further = |leads| contents.further_sheets.iter().filter(move |sheet| sheet.leads == leads);
    let sheets = || further(true).chain([main]).chain(further(false));
    check_size(sheets())?;
    let bytes = workbook(sheets()).map_err(|error| match error {
        XlsxError::MaxStringLengthExceeded => too_large(MAX_CELL_LETTERS, "letters in a cell"),
        error => io::Error::other(error),
    })?;
    out.write_all(&bytes)
}

/// Counting is far quicker than writing, and takes no memory.
fn check_size<'s, 'a: 's>(sheets: impl Iterator<Item = &'s Sheet<'a>>) -> io::Result<()> {
    let mut cells = 0;
    for sheet in sheets {
        if sheet.header.len() > MAX_COLUMNS {
            return Err(too_large(MAX_COLUMNS, "columns in a sheet"));
        }
        for (above, row) in sheet.rows().enumerate() {
            cells += row.iter().filter(|cell| !cell.is_null()).count();
            // The header is a row too.
            if above + 1 == MAX_ROWS {
                return Err(too_large(MAX_ROWS, "rows in a sheet"));
            }
            if cells > MAX_CELLS {
                return Err(too_large(MAX_CELLS, "filled cells"));
            }
            oversight::allow(Work::Packing(cells)).map_err(io::Error::other)?;
        }
    }
    Ok(())
}

fn too_large(limit: usize, what: &str) -> io::Error {
    io::Error::other(format!("a workbook takes at most {limit} {what}; write CSV instead"))
}

fn workbook<'s, 'a: 's>(sheets: impl Iterator<Item = &'s Sheet<'a>>) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    // With the present time in it, no two runs would give the same file.
    let created = ExcelDateTime::from_ymd(2000, 1, 1)?;
    workbook.set_properties(&DocProperties::new().set_creation_datetime(&created));
    let mut taken = HashSet::new();
    for sheet in sheets {
        let worksheet = workbook.add_worksheet();
        worksheet.set_name(free_name(&sheet.name, &mut taken))?;
        fill(worksheet, sheet)?;
    }
    workbook.save_to_buffer()
}

/// `wanted` as a name that Excel allows, and that no earlier sheet has.
fn free_name(wanted: &str, taken: &mut HashSet<String>) -> String {
    let allowed =
        inert(wanted).replace(['[', ']', ':', '*', '?', '/', '\\', '\'', '\n', '\t'], " ");
    let allowed = Some(allowed.trim()).filter(|name| !name.is_empty()).unwrap_or("Sheet");
    // Excel keeps this name for itself.
    taken.insert("history".to_owned());
    let mut suffix = String::new();
    loop {
        let mut length = suffix.len();
        let fits = |letter: &char| {
            length += letter.len_utf16();
            length <= MAX_NAME_LETTERS
        };
        let name = allowed.chars().take_while(fits).collect::<String>() + &suffix;
        if taken.insert(name.to_lowercase()) {
            return name;
        }
        let number = suffix.trim().parse().unwrap_or(1) + 1;
        suffix = format!(" {number}");
    }
}

fn fill(worksheet: &mut Worksheet, sheet: &Sheet<'_>) -> Result<(), XlsxError> {
    // With this prefix, text stays text even after its cell has been edited.
    let text = Format::new().set_quote_prefix();
    let title = text.clone().set_bold().set_border_bottom(FormatBorder::Thin);
    let percentage = Format::new().set_num_format("0.00%");
    let plain = Format::new();

    let is_share: Vec<bool> = (0..sheet.header.len())
        .map(|column| sheet.percentages.iter().any(|columns| columns.contains(&column)))
        .collect();

    let mut widths = Vec::new();
    for (column, header) in (0..).zip(&sheet.header) {
        worksheet.write_string_with_format(0, column, inert(header), &title)?;
        widths.push(header.chars().count());
    }
    let mut last_row = 0;
    for (row, cells) in (1..).zip(sheet.rows()) {
        last_row = row;
        for ((column, cell), width) in (0..).zip(cells).zip(&mut widths) {
            *width = shown_width(&cell).max(*width);
            match cell {
                Value::Null => continue,
                Value::Bool(flag) => worksheet.write_boolean(row, column, flag),
                Value::String(cell) => {
                    worksheet.write_string_with_format(row, column, inert(&cell), &text)
                }
                cell => match exact_number(&cell) {
                    Some(number) => {
                        let format =
                            if is_share[usize::from(column)] { &percentage } else { &plain };
                        worksheet.write_number_with_format(row, column, number, format)
                    }
                    None => {
                        worksheet.write_string_with_format(row, column, cell.to_string(), &text)
                    }
                },
            }?;
        }
    }
    for (column, width) in (0..).zip(widths) {
        worksheet.set_column_width(column, (width + PADDING).clamp(NARROWEST, WIDEST) as f64)?;
    }
    worksheet.set_freeze_panes(1, 1)?;
    if last_row == 0 || sheet.header.is_empty() {
        return Ok(());
    }
    worksheet.autofilter(0, 0, last_row, sheet.header.len() as u16 - 1)?;
    let scale = ConditionalFormat2ColorScale::new()
        .set_minimum_color(LOW_COLOR)
        .set_maximum_color(HIGH_COLOR);
    for columns in &sheet.scales {
        let (first, last) = (columns.start as u16, columns.end as u16 - 1);
        worksheet.add_conditional_format(1, first, last_row, last, &scale)?;
    }
    Ok(())
}

/// The number, unless a spreadsheet would lose digits of a whole one.
fn exact_number(cell: &Value) -> Option<f64> {
    let whole = cell.as_u64().or(cell.as_i64().map(i64::unsigned_abs));
    cell.as_f64().filter(|_| whole.is_none_or(|whole| whole <= LARGEST_WHOLE))
}

fn shown_width(cell: &Value) -> usize {
    match cell {
        Value::Null => 0,
        Value::String(text) => text.chars().count(),
        number if number.is_f64() => DECIMAL_WIDTH,
        other => other.to_string().len(),
    }
}

/// `text` without what XML cannot hold.
fn inert(text: &str) -> String {
    printable_but(text, &['\t', '\n']).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_of_sheets_are_made_valid_and_distinct() {
        let mut taken = HashSet::new();
        let long = "x".repeat(40);
        let names = ["a/b", "A B", "History", "''", &long, &long];
        let expected =
            ["a b", "A B 2", "History 2", "Sheet", &long[..31], &format!("{} 2", &long[..29])];
        assert_eq!(names.map(|name| free_name(name, &mut taken)), expected);
    }

    #[test]
    fn a_sheet_past_the_limits_of_excel_is_refused() {
        let rows = |count| Sheet::new(["n"], move || (0..count).map(|_| vec![Value::Null]));
        let refusal = |sheet| check_size([&sheet].into_iter()).err().map(|error| error.to_string());
        assert_eq!(refusal(rows(1_048_575)), None);
        assert!(refusal(rows(1_048_576)).unwrap().contains("1048576 rows"));
        let wide = Sheet::new(0..16_385, std::iter::empty);
        assert!(refusal(wide).unwrap().contains("16384 columns"));
    }
}
