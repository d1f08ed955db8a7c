//! A complete object as a graph of its base subobjects.

use std::ops::Index;

use rustc_hash::FxHashMap;

use super::{Method, Primary, Record, RecordId, Records, Signature};

/// Subobjects are numbered in the ABI's inheritance graph order: depth first, each before its bases.
pub(crate) struct Object<'r> {
    pub records: &'r Records,
    pub subobjects: Vec<Subobject<'r>>,
    virtual_bases: FxHashMap<RecordId, usize>,
    /// The subobjects that declare each function, each after its bases.
    declarers: FxHashMap<Signature, Vec<(usize, &'r Method)>>,
}

pub(crate) struct Subobject<'r> {
    pub id: RecordId,
    pub record: &'r Record,
    pub offset: u64,
    /// The nearest virtual base that it is or lies in, or else the complete object, which is 0.
    pub root: usize,
    /// One for each direct base of its class.
    pub bases: Vec<usize>,
    /// The number after those of all that was first reached through it.
    end: usize,
}

impl<'r> Index<usize> for Object<'r> {
    type Output = Subobject<'r>;

    fn index(&self, index: usize) -> &Self::Output {
        &self.subobjects[index]
    }
}

impl<'r> Object<'r> {
    /// The class must not be past the limits.
    pub fn of(records: &'r Records, class: RecordId) -> Self {
        let mut object = Self {
            records,
            subobjects: Vec::new(),
            virtual_bases: FxHashMap::default(),
            declarers: FxHashMap::default(),
        };
        object.add(class, 0, 0);
        object
    }

    fn add(&mut self, id: RecordId, offset: u64, root: usize) -> usize {
        let index = self.subobjects.len();
        let record = &self.records[id];
        self.subobjects.push(Subobject { id, record, offset, root, bases: Vec::new(), end: 0 });
        for (base, within) in record.definition.bases.iter().zip(&record.layout.base_offsets) {
            let added = match self.virtual_bases.get(&base.record) {
                _ if !base.is_virtual => self.add(base.record, offset + within, root),
                Some(&known) => known,
                None => {
                    let next = self.subobjects.len();
                    self.virtual_bases.insert(base.record, next);
                    let offset = self[0].record.layout.virtual_base_offsets[&base.record];
                    self.add(base.record, offset, next)
                }
            };
            self.subobjects[index].bases.push(added);
        }
        self.subobjects[index].end = self.subobjects.len();
        for method in &record.definition.methods {
            self.declarers.entry(method.signature).or_default().push((index, method));
        }
        index
    }

    pub fn is_virtual(&self, index: usize) -> bool {
        index != 0 && self[index].root == index
    }

    pub fn virtual_base(&self, class: RecordId) -> usize {
        self.virtual_bases[&class]
    }

    pub fn primary(&self, index: usize) -> Option<usize> {
        Some(match self[index].record.layout.primary? {
            Primary::Direct(position) => self[index].bases[position],
            Primary::Virtual(class) => self.virtual_base(class),
        })
    }

    /// The bytes from one subobject to another.
    pub fn distance(&self, from: usize, to: usize) -> i64 {
        self[to].offset as i64 - self[from].offset as i64
    }

    /// Whether `inner` is `outer` or one of its bases.
    pub fn contains(&self, outer: usize, inner: usize) -> bool {
        let root = self[inner].root;
        if root == self[outer].root {
            return (outer..self[outer].end).contains(&inner);
        }
        root != 0 && self[outer].record.layout.virtual_base_offsets.contains_key(&self[root].id)
    }

    /// The subobjects that declare a function, each after its bases.
    pub fn declarers(&self, signature: Signature) -> &[(usize, &'r Method)] {
        self.declarers.get(&signature).map_or(&[], Vec::as_slice)
    }

    /// What a call reaches when it names a function of a subobject.
    pub fn final_overrider(&self, index: usize, method: &'r Method) -> (usize, &'r Method) {
        let mut most_derived_first = self.declarers(method.signature).iter().rev().copied();
        most_derived_first
            .find(|&(declarer, _)| self.contains(declarer, index))
            .unwrap_or((index, method))
    }

    pub fn has_pure_function(&self) -> bool {
        self.subobjects.iter().enumerate().any(|(index, subobject)| {
            subobject.record.definition.methods.iter().any(|method| {
                let (_, overrider) = self.final_overrider(index, method);
                overrider.is_pure
            })
        })
    }
}

/// The way from a class to one of its bases.
#[derive(Clone, Copy)]
pub(super) struct Conversion {
    pub derived: RecordId,
    /// The last virtual base on the way.
    pub virtual_base: Option<RecordId>,
    /// From that, or else from the class.
    pub bytes: u64,
}

impl Records {
    /// How an override's result becomes that of the function that it overrides, unless the two
    /// pointers are the same.
    pub(super) fn covariance(&self, overrider: &Method, overridden: &Method) -> Option<Conversion> {
        let derived = overrider.result?;
        let base = overridden.result?;
        if derived == base {
            return None;
        }
        let (derived, base) = (self.find(derived)?, self.find(base)?);
        if self.is_past_limits(&self[derived]) {
            return None;
        }
        let object = Object::of(self, derived);
        let found = object.subobjects.iter().find(|subobject| subobject.id == base)?;
        let virtual_base = (found.root != 0).then(|| object[found.root].id);
        let bytes = found.offset - object[found.root].offset;
        (virtual_base.is_some() || bytes != 0).then_some(Conversion {
            derived,
            virtual_base,
            bytes,
        })
    }
}
