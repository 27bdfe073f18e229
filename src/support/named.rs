//! Enums whose values have a name on the command line and in stored results.

/// The value of a setting, as it is typed.
pub(crate) trait Value: Sized + ToString {
    /// Every value, unless they include numbers.
    const NAMES: &[&str] = &[];

    fn read(text: &str) -> super::error::Result<Self>;

    fn text(self) -> String {
        self.to_string()
    }
}

/// Declares an enum with `ALL`, `name`, `Display` and `FromStr`, from one list.
macro_rules! named_enum {
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $type:ident {
            $($(#[$variant_attribute:meta])* $variant:ident = $name:literal,)+
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        $visibility enum $type {
            $($(#[$variant_attribute])* $variant,)+
        }

        #[allow(dead_code, reason = "a private enum may need only some of these")]
        impl $type {
            /// Every value. Later releases may add more.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The name that `Display` writes and `FromStr` reads.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }

        impl $crate::support::named::Value for $type {
            const NAMES: &[&str] = &[$($name),+];

            fn read(text: &str) -> $crate::support::error::Result<Self> {
                text.parse()
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::support::error::Error;

            fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
                match text {
                    $($name => Ok(Self::$variant),)+
                    _ => Err($crate::support::error::Error::invalid(format!(
                        "'{text}' is not one of {}",
                        [$($name),+].join(", ")
                    ))),
                }
            }
        }
    };
}

pub(crate) use named_enum;
