//! Passwords, tokens and seeds.

use std::sync::Mutex;

use argon2::password_hash::phc::{Output, ParamsString, Salt};
use argon2::{Algorithm, Argon2, Block, Params, PasswordHash, Version, password_hash};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};

use crate::error::{Error, Result};
use crate::parallel::lock;

/// Argon2's working memory. Hashes take turns in it, so that many sign-ups at once need no more
/// memory than one.
static MEMORY: Mutex<Vec<Block>> = Mutex::new(Vec::new());

fn random<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|cause| Error::new(format!("no randomness: {cause}")))?;
    Ok(bytes)
}

/// A random seed of 53 bits, which every reader of JSON keeps whole.
pub fn seed() -> Result<u64> {
    Ok(u64::from_le_bytes(random()?) >> 11)
}

pub fn token() -> Result<String> {
    Ok(BASE64_URL_SAFE_NO_PAD.encode(random::<32>()?))
}

/// What is stored of a token, which is too long to be guessed and so needs no slow hash.
pub fn digest(token: &str) -> String {
    blake3::hash(token.as_bytes()).to_hex().to_string()
}

/// A random password that can be read aloud.
pub fn password() -> Result<String> {
    const LETTERS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
    let letters = random::<16>()?.map(|byte| char::from(LETTERS[usize::from(byte % 32)]));
    Ok(Vec::from_iter(letters.chunks(4).map(String::from_iter)).join("-"))
}

/// Compares two secrets, in a time that does not tell where they differ.
pub fn are_equal(one: &str, other: &str) -> bool {
    blake3::hash(one.as_bytes()) == blake3::hash(other.as_bytes())
}

/// A PHC string, which names the costs with which it was made: Argon2's default ones.
pub fn hash(password: &str) -> Result<String> {
    let salt = Salt::new(&random::<16>()?).map_err(Error::new)?;
    let hash = hash_with(password, salt, Algorithm::default(), Version::default(), Params::DEFAULT);
    Ok(hash.map_err(Error::new)?.to_string())
}

/// Checks a password at the costs that its `stored` hash names. If it is right, this returns its
/// hash at today's costs, with the same salt.
pub fn verify(password: &str, stored: &str) -> Result<Option<String>> {
    let renew = || -> password_hash::Result<_> {
        let stored = PasswordHash::new(stored)?;
        let (Some(salt), Some(version)) = (stored.salt, stored.version) else { return Ok(None) };
        let theirs = (
            Algorithm::try_from(stored.algorithm.as_str())?,
            Version::try_from(version)?,
            Params::try_from(&stored)?,
        );
        let is_current = stored.params == ParamsString::try_from(&Params::DEFAULT)?;
        // `Output` is compared in constant time.
        match hash_with(password, salt, theirs.0, theirs.1, theirs.2)?.hash == stored.hash {
            false => Ok(None),
            true if is_current => Ok(Some(stored)),
            true => {
                hash_with(password, salt, Algorithm::default(), Version::default(), Params::DEFAULT)
                    .map(Some)
            }
        }
    };
    let unreadable = |cause| Error::new(format!("a stored password cannot be checked: {cause}"));
    Ok(renew().map_err(unreadable)?.map(|hash| hash.to_string()))
}

fn hash_with(
    password: &str,
    salt: Salt,
    algorithm: Algorithm,
    version: Version,
    costs: Params,
) -> password_hash::Result<PasswordHash> {
    let mut output = vec![0; costs.output_len().unwrap_or(Params::DEFAULT_OUTPUT_LEN)];
    let (params, mut memory) = (ParamsString::try_from(&costs)?, lock(&MEMORY));
    memory.resize(costs.block_count(), Block::default());
    Argon2::new(algorithm, version, costs).hash_password_into_with_memory(
        password.as_bytes(),
        &salt,
        &mut output,
        &mut memory[..],
    )?;
    let (version, hash) = (Some(version.into()), Some(Output::new(&output)?));
    Ok(PasswordHash { algorithm: algorithm.ident(), version, params, salt: Some(salt), hash })
}

#[cfg(test)]
mod tests {
    use argon2::{PasswordHasher, PasswordVerifier};

    use super::*;

    #[test]
    fn a_hash_of_other_costs_is_accepted_and_renewed() {
        let costs = Params::new(64, 1, 2, Some(24)).unwrap();
        let cheap = Argon2::new(Algorithm::Argon2i, Version::V0x10, costs);
        let stored = cheap.hash_password(b"birdie").unwrap().to_string();
        assert_eq!(verify("bogey", &stored), Ok(None));
        let renewed = verify("birdie", &stored).unwrap().unwrap();
        assert!(renewed.starts_with("$argon2id$v=19$m=19456,t=2,p=1$"));
        assert!(Argon2::default().verify_password(b"birdie", renewed.as_str()).is_ok());
        assert_eq!(verify("birdie", &renewed), Ok(Some(renewed.clone())));
    }
}
