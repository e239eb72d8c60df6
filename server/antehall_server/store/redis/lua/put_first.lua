-- KEYS: a string. ARGV: its value, then any options of SET.
local held = redis.call('GET', KEYS[1])
if held then return held end
redis.call('SET', KEYS[1], unpack(ARGV))
return ARGV[1]
