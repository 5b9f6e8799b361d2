//! The `json!` macro.

/// Makes a [`Value`](crate::Value) from JSON syntax. Keys keep their order, and any value may be a
/// Rust expression: a handle, a function, a builder.
///
/// ```
/// let name = "logs";
/// let value = tropopause_core::json!({ "Name": name, "Ports": [80, 443], "Extra": null });
/// assert_eq!(value.get("Name").and_then(|name| name.as_str()), Some("logs"));
/// ```
#[macro_export]
macro_rules! json {
    (null) => { $crate::Value::default() };
    // Where every value is one token tree, which is usual, nothing recurses per item, so the
    // compiler's recursion limit does not bound the length of a list or a map.
    ([$($item:tt),* $(,)?]) => { $crate::Value::list(::std::vec![$($crate::json!($item)),*]) };
    ({$($key:tt : $value:tt),* $(,)?}) => {
        $crate::IntoValue::<$crate::Json>::into_value(
            $crate::MapOf::<$crate::Json>::new()$(.entry($crate::json!(@key $key), $crate::json!($value)))*
        ).at($crate::Origin::caller())
    };
    ([$($rest:tt)*]) => { $crate::json!(@list [] $($rest)*) };
    ({$($rest:tt)*}) => { $crate::json!(@map [] $($rest)*) };

    (@key ($key:expr)) => { &$key };
    (@key $key:expr) => { &$key };

    // Otherwise each value is first put in parentheses, one step per value.
    (@list [$($done:tt)*]) => { $crate::json!([$($done),*]) };
    (@list [$($done:tt)*] $item:tt $(, $($rest:tt)*)?) => {
        $crate::json!(@list [$($done)* $item] $($($rest)*)?)
    };
    (@list [$($done:tt)*] $item:expr $(, $($rest:tt)*)?) => {
        $crate::json!(@list [$($done)* ($item)] $($($rest)*)?)
    };
    (@map [$($key:tt $value:tt)*]) => { $crate::json!({$($key: $value),*}) };
    (@map [$($done:tt)*] $key:tt : $value:tt $(, $($rest:tt)*)?) => {
        $crate::json!(@map [$($done)* $key $value] $($($rest)*)?)
    };
    (@map [$($done:tt)*] $key:tt : $value:expr $(, $($rest:tt)*)?) => {
        $crate::json!(@map [$($done)* $key ($value)] $($($rest)*)?)
    };

    (($value:expr)) => { $crate::IntoValue::<$crate::Json>::into_value($value) };
    ($value:expr) => { $crate::IntoValue::<$crate::Json>::into_value($value) };
}
