//! The files of a drop with their paths, folders included.

use js_sys::{Array, Function, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{DataTransfer, File};

/// A folder that holds more is no library's headers, and would take minutes to list.
const MOST_ENTRIES: usize = 50_000;

#[wasm_bindgen]
extern "C" {
    type Transfer;
    #[wasm_bindgen(method, getter)]
    fn items(this: &Transfer) -> JsValue;

    type Item;
    #[wasm_bindgen(method, js_name = webkitGetAsEntry)]
    fn entry(this: &Item) -> Option<Entry>;

    /// A file or a folder.
    pub type Entry;
    #[wasm_bindgen(method, getter, js_name = isDirectory)]
    fn is_folder(this: &Entry) -> bool;
    #[wasm_bindgen(method, getter)]
    fn name(this: &Entry) -> String;
    #[wasm_bindgen(method, getter, js_name = fullPath)]
    fn path(this: &Entry) -> String;
    #[wasm_bindgen(method)]
    fn file(this: &Entry, resolve: &Function, reject: &Function);
    #[wasm_bindgen(method, js_name = createReader)]
    fn reader(this: &Entry) -> Reader;

    type Reader;
    #[wasm_bindgen(method, js_name = readEntries)]
    fn read(this: &Reader, resolve: &Function, reject: &Function);

    type Chosen;
    #[wasm_bindgen(method, getter, js_name = webkitRelativePath)]
    fn relative_path(this: &Chosen) -> Option<String>;
}

/// A file, and where it was among those that came with it.
pub struct Placed {
    /// With `/` between its parts.
    pub path: String,
    pub file: File,
}

impl From<File> for Placed {
    fn from(file: File) -> Self {
        let path = file.unchecked_ref::<Chosen>().relative_path().filter(|path| !path.is_empty());
        Self { path: path.unwrap_or_else(|| file.name()), file }
    }
}

/// The folders of a drop. A browser gives them only while the event lasts.
pub fn dropped(data: &DataTransfer) -> Vec<Entry> {
    let items = Array::from(&data.unchecked_ref::<Transfer>().items());
    let entries = items.iter().filter_map(|item| item.unchecked_ref::<Item>().entry());
    entries.filter(Entry::is_folder).collect()
}

/// Every file below the folders, but for hidden ones such as `.git`.
pub async fn walk(mut pending: Vec<Entry>) -> Vec<Placed> {
    let mut found = Vec::new();
    for _ in 0..MOST_ENTRIES {
        let Some(entry) = pending.pop() else { break };
        if entry.is_folder() {
            let reader = entry.reader();
            // A reader gives its entries a batch at a time, and then an empty batch.
            while let Some(batch) = settled(|resolve, reject| reader.read(resolve, reject)).await
                && let batch = Array::from(&batch)
                && batch.length() > 0
            {
                let entries = batch.iter().map(JsCast::unchecked_into::<Entry>);
                pending.extend(entries.filter(|own| !own.name().starts_with('.')));
            }
        } else if let Some(file) = settled(|resolve, reject| entry.file(resolve, reject)).await {
            let path = entry.path().trim_start_matches('/').to_owned();
            found.push(Placed { path, file: file.unchecked_into() });
        }
    }
    found
}

async fn settled(start: impl Fn(&Function, &Function)) -> Option<JsValue> {
    JsFuture::from(Promise::new(&mut |resolve, reject| start(&resolve, &reject))).await.ok()
}
