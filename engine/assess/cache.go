package assess

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"kreski/certificates"
	"kreski/internal/safefile"
	"kreski/model"
)

// maxCachedBytes keeps large proofs, which their owners look after, out of a hidden folder.
const maxCachedBytes = 300 << 20

// DefaultCacheDir is the folder for proofs within the user's cache folder.
func DefaultCacheDir() (string, error) {
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, "kreski"), nil
}

// cachePath is the one file for the claim's variant and budget, or empty if there is none.
func cachePath(dir string, claim model.Claim) string {
	if dir == "" || claim.Case != nil {
		return ""
	}
	return filepath.Join(dir, fmt.Sprintf("%v-b%d.cert", claim.Variant, claim.Budget))
}

// isStripProofOf reports whether a header is that of a strip proof of exactly this claim.
func isStripProofOf(h certificates.Header, claim model.Claim) bool {
	return h.Method == certificates.Strips && claim.Same(h.Claim)
}

// takeCached checks the cached proof, and offers it. Anything may have happened to
// that file, so it is trusted no more than any other.
func (r *run) takeCached(ctx context.Context) error {
	path := cachePath(r.opts.CacheDir, r.claim)
	if path == "" {
		return nil
	}
	header, err := certificates.Peek(path)
	switch {
	case errors.Is(err, fs.ErrNotExist), err == nil && !r.improves(header.Bound):
		return nil
	case err == nil && !isStripProofOf(header, stripClaim(r.claim)):
		err = errors.New("it is about another claim")
	case err == nil:
		r.doing("checking the cached proof of %d", header.Bound)
		var c *certificate
		if c, err = r.checkFile(ctx, path); err == nil {
			return r.offerProof(c, Cached)
		}
	}
	if stopped(err) {
		r.warnf("there was no time to check the cached proof of %d, so it is not used", header.Bound)
		return nil
	}
	r.cacheDamaged = true
	r.warnf("the cached proof %s is ignored: %v", path, err)
	return nil
}

// storeInCache keeps a new strip proof, unless the cache has one as good.
func (r *run) storeInCache(c *certificate) {
	path := cachePath(r.opts.CacheDir, r.claim)
	if path == "" || c.size > maxCachedBytes {
		return
	}
	if old, err := certificates.Peek(path); err == nil && !r.cacheDamaged && old.Bound <= c.proof.Bound {
		return
	}
	err := os.MkdirAll(r.opts.CacheDir, 0o777)
	if err == nil {
		err = safefile.Stream(path, c.copyTo)
	}
	if err != nil {
		r.warnf("the proof is not cached: %v", err)
	}
}
