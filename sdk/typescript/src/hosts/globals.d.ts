// The globals by which a host is recognised.
declare const wx: import("./wechat.js").Wx | undefined;
declare const process: { versions?: { node?: string } } | undefined;
