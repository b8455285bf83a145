use std::convert::Infallible;
use std::ops::{Index, IndexMut};
use std::{fmt, slice};

use crate::seat::{Seat, Seats};

/// One value for each seat of a table. The default has three.
///
/// Indexing by a seat that the table lacks panics, so use [`BySeat::get`] for a seat that came from outside.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct BySeat<T> {
    values: Values<T>,
}

/// Arrays, so that it is `Copy` when `T` is and needs no filler. The `repr` puts them all at one offset.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(u8)]
enum Values<T> {
    Two([T; 2]) = 2,
    Three([T; 3]) = 3,
    Four([T; 4]) = 4,
}

/// The values of a table of three. For two or four, use `BySeat::from`.
#[inline]
#[allow(non_snake_case, reason = "callers know it as a constructor")]
pub const fn BySeat<T>(values: [T; 3]) -> BySeat<T> {
    BySeat { values: Values::Three(values) }
}

impl<T> BySeat<T> {
    /// Asks `value` for each seat in order.
    #[inline]
    pub fn from_fn(seats: Seats, mut value: impl FnMut(Seat) -> T) -> Self {
        let (one, two) = (value(Seat::One), value(Seat::Two));
        match seats {
            Seats::Two => [one, two].into(),
            Seats::Three => [one, two, value(Seat::Three)].into(),
            Seats::Four => [one, two, value(Seat::Three), value(Seat::Four)].into(),
        }
    }

    /// The same value for every seat.
    #[inline]
    pub fn filled(seats: Seats, value: T) -> Self
    where
        T: Clone,
    {
        Self::from_fn(seats, |_| value.clone())
    }

    /// How many seats there are.
    #[inline]
    pub const fn seats(&self) -> Seats {
        match self.values {
            Values::Two(_) => Seats::Two,
            Values::Three(_) => Seats::Three,
            Values::Four(_) => Seats::Four,
        }
    }

    /// The values in the order of their seats.
    #[inline]
    pub const fn as_slice(&self) -> &[T] {
        match &self.values {
            Values::Two(values) => values,
            Values::Three(values) => values,
            Values::Four(values) => values,
        }
    }

    #[inline]
    fn as_mut_slice(&mut self) -> &mut [T] {
        match &mut self.values {
            Values::Two(values) => values,
            Values::Three(values) => values,
            Values::Four(values) => values,
        }
    }

    /// The values in the order of their seats.
    pub fn into_vec(self) -> Vec<T> {
        let mut values = Vec::with_capacity(self.seats().count());
        self.map(|value| values.push(value));
        values
    }

    /// The value of `seat`, if the table has that seat.
    #[inline]
    pub fn get(&self, seat: Seat) -> Option<&T> {
        self.as_slice().get(seat.index())
    }

    /// Like [`BySeat::get`], to change it.
    #[inline]
    pub fn get_mut(&mut self, seat: Seat) -> Option<&mut T> {
        self.as_mut_slice().get_mut(seat.index())
    }

    /// Each value, in the order of the seats.
    #[inline]
    pub fn values(&self) -> slice::Iter<'_, T> {
        self.as_slice().iter()
    }

    /// Like [`BySeat::values`], to change them.
    #[inline]
    pub fn values_mut(&mut self) -> slice::IterMut<'_, T> {
        self.as_mut_slice().iter_mut()
    }

    /// Each seat with its value.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Seat, &T)> + Clone {
        self.seats().iter().zip(self.values())
    }

    /// Like [`BySeat::iter`], to change the values.
    #[inline]
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Seat, &mut T)> {
        self.seats().iter().zip(self.values_mut())
    }

    /// A reference to each value, to map them without giving them up.
    #[inline]
    pub fn each_ref(&self) -> BySeat<&T> {
        BySeat::from_fn(self.seats(), |seat| &self[seat])
    }

    /// Converts each value, in the order of the seats.
    #[inline]
    pub fn map<U>(self, mut convert: impl FnMut(T) -> U) -> BySeat<U> {
        let Ok(converted) = self.try_map(|value| Ok::<_, Infallible>(convert(value)));
        converted
    }

    /// Like [`BySeat::map`], stopping at the first error.
    #[inline]
    pub fn try_map<U, E>(self, mut convert: impl FnMut(T) -> Result<U, E>) -> Result<BySeat<U>, E> {
        Ok(match self.values {
            Values::Two([a, b]) => [convert(a)?, convert(b)?].into(),
            Values::Three([a, b, c]) => [convert(a)?, convert(b)?, convert(c)?].into(),
            Values::Four([a, b, c, d]) => [convert(a)?, convert(b)?, convert(c)?, convert(d)?].into(),
        })
    }
}

impl<T> From<[T; 2]> for BySeat<T> {
    #[inline]
    fn from(values: [T; 2]) -> Self {
        Self { values: Values::Two(values) }
    }
}

impl<T> From<[T; 3]> for BySeat<T> {
    #[inline]
    fn from(values: [T; 3]) -> Self {
        Self { values: Values::Three(values) }
    }
}

impl<T> From<[T; 4]> for BySeat<T> {
    #[inline]
    fn from(values: [T; 4]) -> Self {
        Self { values: Values::Four(values) }
    }
}

/// Gives the values back unless there are two to four.
impl<T> TryFrom<Vec<T>> for BySeat<T> {
    type Error = Vec<T>;

    fn try_from(values: Vec<T>) -> Result<Self, Vec<T>> {
        (values.try_into().map(Values::Two))
            .or_else(|values: Vec<T>| values.try_into().map(Values::Three))
            .or_else(|values: Vec<T>| values.try_into().map(Values::Four))
            .map(|values| Self { values })
    }
}

impl<T: Default> Default for BySeat<T> {
    fn default() -> Self {
        Self::from_fn(Seats::default(), |_| T::default())
    }
}

impl<T: fmt::Debug> fmt::Debug for BySeat<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("BySeat").field(&self.as_slice()).finish()
    }
}

impl<T> Index<Seat> for BySeat<T> {
    type Output = T;

    #[inline]
    fn index(&self, seat: Seat) -> &T {
        &self.as_slice()[seat.index()]
    }
}

impl<T> IndexMut<Seat> for BySeat<T> {
    #[inline]
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.as_mut_slice()[seat.index()]
    }
}
