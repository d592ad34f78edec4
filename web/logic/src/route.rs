//! What the fragment of the page's address asks for.

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Route {
    /// The latest draft, or else the first example.
    #[default]
    Home,
    Example(String),
    Draft(String),
    /// A whole workspace, with what follows `w=`.
    Link(String),
    /// The path of a zip on the same site.
    Zip(String),
    Unknown(String),
}

impl Route {
    /// Also tells whether the compact view is wanted.
    pub fn parse(fragment: &str) -> (Route, bool) {
        let settings = fragment
            .trim_start_matches('#')
            .split('&')
            .filter(|it| !it.is_empty());
        let (embed, mut rest): (Vec<&str>, Vec<&str>) =
            settings.partition(|it| it.split('=').next() == Some("embed"));
        let route = |setting: &str| {
            let (name, value) = setting.split_once('=')?;
            Some(match name.trim() {
                "example" => Route::Example(value.into()),
                "draft" => Route::Draft(value.into()),
                "w" => Route::Link(value.into()),
                "open" => Route::Zip(value.into()),
                _ => return None,
            })
        };
        let known = rest.iter().copied().find_map(route);
        let unknown = rest
            .pop()
            .map(|it| Route::Unknown(it.chars().take(40).collect()));
        (known.or(unknown).unwrap_or_default(), !embed.is_empty())
    }

    /// The fragment without its `#`.
    pub fn fragment(&self) -> String {
        match self {
            Route::Home => String::new(),
            Route::Example(id) => format!("example={id}"),
            Route::Draft(id) => format!("draft={id}"),
            Route::Link(body) => format!("w={body}"),
            Route::Zip(path) => format!("open={path}"),
            Route::Unknown(fragment) => fragment.clone(),
        }
    }
}
