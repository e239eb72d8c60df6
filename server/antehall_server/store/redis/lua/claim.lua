-- KEYS: the room. ARGV: the epoch seen, the new epoch, the node, the process.
local epoch = redis.call('HGET', KEYS[1], 'epoch')
if epoch ~= ARGV[1] and epoch ~= ARGV[2] then return {} end
redis.call('HSET', KEYS[1], 'epoch', ARGV[2], 'owner', ARGV[3], 'process', ARGV[4])
return redis.call('HGETALL', KEYS[1])
