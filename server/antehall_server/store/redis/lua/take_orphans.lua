-- KEYS: the registry, and the rooms of a process. ARGV: that process, and how many to take.
local alive_until = tonumber(redis.call('ZSCORE', KEYS[1], ARGV[1])) or 0
if alive_until > (redis.call('TIME')[1] + 1) * 1000 then return {} end
local codes = redis.call('SPOP', KEYS[2], ARGV[2])
if #codes == 0 then redis.call('ZREM', KEYS[1], ARGV[1]) end
return codes
